/* A whole matrix on the host, and its place on the device. */
#ifndef BASALT_PAIRS_H
#define BASALT_PAIRS_H

#include "core/matrix.h"
#include "device/staging.h"

static inline array_pair pair_of_columns(matrix host, matrix device)
{
    return (array_pair){(char *)host.data,
                        (char *)device.data,
                        (size_t)host.ld * sizeof(scalar),
                        (size_t)device.ld * sizeof(scalar),
                        sizeof(scalar),
                        host.rows,
                        host.cols,
                        MagmaFull,
                        false};
}

#endif
