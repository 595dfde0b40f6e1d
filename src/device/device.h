/* Which back end and which device this process uses. */
#ifndef BASALT_DEVICE_H
#define BASALT_DEVICE_H

#include "device/backend.h"
#include "device/faults.h"

#include <stdint.h>

/* The back end. The first call chooses and starts it; a forked child has the host's. */
const backend *driver(void);
bool driver_has_started(void);

/* Why the back end is the host's, or NULL if it is not. */
const char *why_no_gpu(void);

/* The device for this thread's calls that name none, and the way to choose it. */
int default_device(void);
int choose_device(int device);

/* Makes a device current for a while. end_visit returns the status that it is given, or else its own. */
int visit_device(int device, int *previous);
int end_visit(int previous, int status);

/* Where an address lies. This never starts the device. */
memory_place locate(const void *address);

/* Whether the device, or the host, can reach an array. An empty one may be anywhere. */
bool on_device(const void *array, int64_t rows, int64_t cols);
bool on_host(const void *array, int64_t rows, int64_t cols);

/* Counts an operation, and says whether it is the one that a test wants to fail. */
bool fault_strikes(fault_kind kind);

#endif
