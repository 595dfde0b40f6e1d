/* What a job on a band should take, in seconds, on an H100 and its host. These choose between the CPU and the
 * GPU, and limit what is spent on a method that may fail. */
#ifndef BASALT_BAND_COSTS_H
#define BASALT_BAND_COSTS_H

#include "core/crossover.h"

typedef struct {
    double host;     /* the host LAPACK */
    double copies;   /* the operands across the bus, and the results back */
    double serial;   /* the GPU, from one end of the band to the other */
    double parallel; /* the GPU, if the recurrence soon forgets its start */
} band_costs;

band_costs costs_of_band(job j);

/* Whether host arrays are worth the trip to a GPU that has started. If the parallel method then fails, little
 * is lost. */
bool band_suits_gpu(job j);

#endif
