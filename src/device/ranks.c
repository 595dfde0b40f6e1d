#include "device/ranks.h"

#include "core/dropin.h"
#include "core/log.h"
#include "core/settings.h"
#include "device/backend.h"

#include <stdlib.h>

/* The rest is for the ranks' CUDA contexts. */
static const double shared_part = 0.9;

static _Atomic bool shares;

void basalt_share_among_ranks(void)
{
    shares = true;
}

typedef struct {
    long rank, count; /* the second is 0 if the launcher does not say */
} neighbours;

/* Open MPI, MPICH and Intel MPI, MVAPICH, Cray's PALS, and Slurm. */
static neighbours find_neighbours(void)
{
    static const char *const names[][2] = {{"OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_SIZE"},
                                           {"MPI_LOCALRANKID", "MPI_LOCALNRANKS"},
                                           {"MV2_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_SIZE"},
                                           {"PALS_LOCAL_RANKID", "PALS_LOCAL_SIZE"},
                                           {"SLURM_LOCALID", "SLURM_STEP_TASKS_PER_NODE"}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *rank = getenv(names[i][0]), *count = getenv(names[i][1]);
        if (rank)
            return (neighbours){strtol(rank, NULL, 10), count ? strtol(count, NULL, 10) : 0};
    }
    return (neighbours){-1, 0};
}

/* A program that has moved off the first GPU has chosen for itself. */
void take_share_of_rank(void)
{
    settings_table *chosen = settings();
    const backend *gpus = chosen->device == BASALT_DEVICE_SIM ? &sim_backend : NULL;
#ifdef BASALT_CUDA
    gpus = chosen->device == BASALT_DEVICE_AUTO ? &cuda_backend : gpus;
#endif
    const neighbours n = find_neighbours();
    const int devices = shares && gpus && n.rank >= 0 ? gpus->device_count() : 0;
    int current = 0;
    if (devices == 0 || gpus->current_device(&current) != 0 || current != 0)
        return;
    const int device = (int)(n.rank % devices);
    const long sharers = (n.count - device + devices - 1) / devices;
    device_facts facts;
    if (chosen->device == BASALT_DEVICE_AUTO)
        chosen->device = device;
    if (sharers > 1 && chosen->memory_limit == 0 && gpus->describe(device, &facts) == 0)
        chosen->memory_limit = (size_t)(shared_part * (double)facts.memory_bytes / (double)sharers);
    if (chosen->log)
        complain("local rank %ld takes GPU %d of %d, with a memory limit of %zu MB", n.rank, device, devices,
                 chosen->memory_limit >> 20);
}
