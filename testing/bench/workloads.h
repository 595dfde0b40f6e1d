/* The benchmarks' workloads. A family adds its own from one file in this directory. */
#ifndef TESTING_WORKLOADS_H
#define TESTING_WORKLOADS_H

#include <stdbool.h>

typedef enum { PEER_NONE, PEER_VENDOR, PEER_LAPACK } peer_kind;

typedef struct {
    const char *id;
    peer_kind peer;
    const char *commands[2];  /* a row and options, as for basalt-test; of two, the slower counts */
    const char *peer_command; /* if the peer solves another problem */
    const char *matrix;       /* the name of a SuiteSparse matrix, as the --file of each command */
    bool lengthy;             /* if the first run is long, it is the only one */
} workload;

void add_workloads(const char *family, const workload *workloads, int count);

#endif
