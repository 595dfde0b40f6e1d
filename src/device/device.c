#include "device/device.h"

#include "core/dropin.h"
#include "core/estimate.h"
#include "core/log.h"
#include "core/machine.h"
#include "core/settings.h"
#include "device/exit.h"
#include "device/ranks.h"

#include <pthread.h>

static const backend *_Atomic active;
static const char *obstacle; /* why active is the host's */
static _Thread_local bool thread_chose_device;

static void leave_device_to_parent(void)
{
    obstacle = "a forked child cannot use the GPU";
    active = &host_backend;
}

static const backend *choose_backend(int wanted)
{
    if (wanted == BASALT_DEVICE_SIM)
        return &sim_backend;
    if (wanted == BASALT_DEVICE_HOST) {
        obstacle = "BASALT_DEVICE=host";
        return &host_backend;
    }
#ifdef BASALT_CUDA
    obstacle = start_cuda(wanted);
    if (!obstacle)
        return &cuda_backend;
#else
    obstacle = "built without CUDA";
#endif
    if (wanted >= 0)
        complain("BASALT_DEVICE=%d cannot be used (%s): running on the CPU", wanted, obstacle);
    return &host_backend;
}

static void start(void)
{
    pthread_atfork(NULL, NULL, leave_device_to_parent);
    take_share_of_rank();
    const backend *chosen = choose_backend(settings()->device);
    int device = chosen == &host_backend ? -1 : settings()->device;
    device_facts facts;
    if ((device >= 0 || chosen->current_device(&device) == 0) && chosen->describe(device, &facts) == 0)
        note_gpu(facts.multiprocessors, facts.fast_fp64);
    if (chosen != &host_backend)
        watch_for_exit();
    active = chosen;
}

const backend *driver(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!active)
        pthread_once(&once, start);
    return active;
}

bool driver_has_started(void)
{
    return active != NULL;
}

const char *why_no_gpu(void)
{
    return driver() == &host_backend ? obstacle : NULL;
}

const char *basalt_device_obstacle(job j)
{
    if (why_no_gpu() || settings()->force || gpu_keeps_up_with(j))
        return why_no_gpu();
    return "this GPU is slow in double precision";
}

int default_device(void)
{
    int device = settings()->device;
    if (device >= 0 && !thread_chose_device && driver() != &host_backend)
        return device;
    return driver()->current_device(&device) == 0 ? device : 0;
}

int choose_device(int device)
{
    const int status = driver()->select_device(device);
    thread_chose_device |= status == 0;
    return status;
}

int visit_device(int device, int *previous)
{
    *previous = device;
    const int status = driver()->current_device(previous);
    return status != 0 || *previous == device ? status : driver()->select_device(device);
}

int end_visit(int previous, int status)
{
    int visited;
    const int restored = visit_device(previous, &visited);
    return status != 0 ? status : restored;
}

memory_place locate(const void *address)
{
    const backend *started = active;
    if (started)
        return started->locate(address);
#ifdef BASALT_CUDA
    /* The program may have device memory of its own. */
    if (settings()->device >= BASALT_DEVICE_AUTO)
        return cuda_backend.locate(address);
#endif
    return (memory_place){.kind = MEMORY_PAGEABLE};
}

bool on_device(const void *array, int64_t rows, int64_t cols)
{
    return rows <= 0 || cols <= 0 || locate(array).kind != MEMORY_PAGEABLE;
}

bool on_host(const void *array, int64_t rows, int64_t cols)
{
    return rows <= 0 || cols <= 0 || (array && locate(array).kind != MEMORY_DEVICE);
}
