#include "core/arguments.h"

#include "core/log.h"

magma_int_t first_bad_argument(const char *routine, const bool *good, size_t count)
{
    for (size_t i = 1; i <= count; i++)
        if (!good[i - 1]) {
            complain("%s: argument %zu is invalid", routine, i);
            return -(magma_int_t)i;
        }
    return 0;
}
