/* What the host, _gpu and _async forms of every family do once the arguments are known to be good. */
#ifndef BASALT_FORMS_H
#define BASALT_FORMS_H

#include "core/crossover.h"
#include "device/mirror.h"
#include "device/report.h"

/* on_host or on_device. */
typedef bool placement(const void *array, int64_t rows, int64_t cols);

/* Queues a family's problem on device arrays. info is a device word. */
typedef void queued_work(context *ctx, const void *problem, magma_int_t *info);

/* Why a job on host arrays should not go to the device, or NULL. */
const char *reason_to_stay(job j);

/* Waits for a pooled context's work and gives the context back.
 * Returns the info in its device_info, or the failure's code. */
magma_int_t collect(context *ctx, const char **path);

/* The _gpu form, on the device that holds an array. Returns info. */
magma_int_t run_blocking(call_report report, const void *array, queued_work *work, const void *problem);

/* The _async form. Returns the queue's status. */
magma_int_t run_queued(call_report report, context *ctx, queued_work *work, const void *problem,
                       magma_int_t *dinfo);

/* Stores a bad argument's info, unless info is itself the bad argument. Returns it. */
magma_int_t refuse(magma_int_t bad, magma_int_t *info);

#endif
