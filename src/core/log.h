/* What Basalt says on stderr. */
#ifndef BASALT_LOG_H
#define BASALT_LOG_H

#include <stdint.h>

/* Seconds on a monotonic clock. */
double wall_time(void);

/* Prints "basalt: ", the message and a newline, as one write. */
void complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints a call's log line. m is left out if it equals n, nrhs if negative, and why if NULL. */
void log_call(const char *routine, int64_t m, int64_t n, int64_t nrhs, const char *path, double seconds,
              const char *why);

#endif
