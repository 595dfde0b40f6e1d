/* Whether a valid call goes to the GPU. */
#ifndef BASALT_LAPACK_POLICY_H
#define BASALT_LAPACK_POLICY_H

#include "core/crossover.h"

/* For a job that suits a running GPU, or is forced onto it. Returns NULL once the library is ready to take
 * it, and otherwise why the host LAPACK keeps it. */
const char *reason_to_stay(job j);

/* Counts what the GPU would have saved on a job that took the host this long. */
void count_missed_saving(job j, double host_seconds);

#endif
