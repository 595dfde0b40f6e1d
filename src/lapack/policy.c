/* Starting the GPU is a purchase, and the host LAPACK is rented. Buying once the rent has added up to the
 * price loses at most that price, however many calls follow. */
#include "lapack/policy.h"

#include "core/settings.h"
#include "lapack/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

static const double start_seconds = 0.5; /* loading cuBLAS and making a CUDA context */

static _Atomic int64_t missed_microseconds;
static bool forked;

static void note_fork(void)
{
    forked = true;
}

__attribute__((constructor)) static void watch_for_forks(void)
{
    pthread_atfork(NULL, NULL, note_fork);
}

static double entry_bytes(job j)
{
    return j.precision == 's' ? 4 : j.precision == 'z' ? 16 : 8;
}

/* Rough figures do: an error only moves the moment at which the GPU starts. */
static double expected_gpu_seconds(job j)
{
    const double latency = 1e-3, bytes_per_second = 2e10, flops_per_second = 2e13;
    const double n = (double)j.n, entries = n * n / 2 + (j.nrhs > 0 ? n * (double)j.nrhs : 0);
    return latency + 2 * entries * entry_bytes(j) / bytes_per_second + job_flops(j) / flops_per_second;
}

static double expected_host_seconds(job j)
{
    const double flops_per_core_second = j.precision == 's' || j.precision == 'c' ? 6e10 : 3e10;
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : CPU_SETSIZE;
    return job_flops(j) / (cores * flops_per_core_second);
}

void count_missed_saving(job j, double host_seconds)
{
    const double saving = host_seconds - expected_gpu_seconds(j);
    if (saving > 0)
        missed_microseconds += (int64_t)(1e6 * saving);
}

static bool worth_starting(job j)
{
    const double saving = expected_host_seconds(j) - expected_gpu_seconds(j);
    return 1e-6 * (double)missed_microseconds + (saving > 0 ? saving : 0) >= start_seconds;
}

/* Spares a machine without a GPU the cost of loading the library to find that out. */
static bool driver_is_installed(void)
{
    static _Atomic enum { UNKNOWN, ABSENT, PRESENT } driver;
    if (driver == UNKNOWN) {
        driver = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_LOCAL) ? PRESENT : ABSENT;
        dlerror();
    }
    return driver == PRESENT;
}

const char *reason_to_stay(job j)
{
    if (forked)
        return "forked child";
    if (settings()->force || library_is_loaded())
        return start_library(j.precision);
    if (settings()->device == BASALT_DEVICE_HOST)
        return "BASALT_DEVICE=host";
    if (!worth_starting(j))
        return "not yet worth starting the GPU";
    if (settings()->device != BASALT_DEVICE_SIM && !driver_is_installed())
        return "no NVIDIA driver";
    return start_library(j.precision);
}
