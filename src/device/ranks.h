/* The ranks of an MPI program on one machine, which share its GPUs. */
#ifndef BASALT_RANKS_H
#define BASALT_RANKS_H

/* If the drop-in has asked for it, sets the device and the memory limit for this rank, unless the user has.
 * The back end must not have started yet. */
void take_share_of_rank(void);

#endif
