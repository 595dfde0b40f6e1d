/* How long a job should take on this machine. Rough figures do: an error only moves the moment at which the
 * drop-in starts the library, or the size from which a slow GPU is used. */
#ifndef BASALT_ESTIMATE_H
#define BASALT_ESTIMATE_H

#include "core/crossover.h"

double expected_host_seconds(job j);

/* On a GPU that has started, copies included. */
double expected_gpu_seconds(job j);

/* For a tridiagonal job on Basalt's CPU threads. */
double expected_threads_seconds(job j);

/* For a job that suits an H100: whether it also suits the GPU that has started. */
bool gpu_keeps_up_with(job j);

#endif
