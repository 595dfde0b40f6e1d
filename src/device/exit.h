/* CUDA takes itself apart when the program exits, and a call that is under way in another thread can then
 * seem to succeed. So the exit waits for such calls, and later ones do not get the device. */
#ifndef BASALT_EXIT_H
#define BASALT_EXIT_H

#include <stdbool.h>

/* Once the back end has started, so that this comes before its own end. */
void watch_for_exit(void);

/* Bracket a call. The first returns false if another thread is ending the program. */
bool hold_off_exit(void);
void allow_exit(void);

#endif
