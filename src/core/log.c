#include "core/log.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

double wall_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void complain(const char *format, ...)
{
    char message[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "basalt: %s\n", message);
}

void log_call(const char *routine, int64_t m, int64_t n, int64_t nrhs, const char *path, double seconds,
              const char *why)
{
    char rows[32] = "", columns[32] = "";
    if (m != n)
        snprintf(rows, sizeof rows, " m=%" PRId64, m);
    if (nrhs >= 0)
        snprintf(columns, sizeof columns, " nrhs=%" PRId64, nrhs);
    complain("%s%s n=%" PRId64 "%s path=%s %.*f ms%s%s%s", routine, rows, n, columns, path,
             seconds < 1e-2 ? 3 : 1, 1e3 * seconds, why ? " (" : "", why ? why : "", why ? ")" : "");
}
