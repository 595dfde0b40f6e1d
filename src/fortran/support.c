/* The Fortran names that no C prototype yields. */
#include "fortran/support.h"

#include <string.h>

_Thread_local magma_int_t fortran_status;

BASALT_BEGIN_API

magma_int_t magmaf_last_status_(void)
{
    return fortran_status;
}

void magmaf_strerror_(const magma_int_t *error, char *message, size_t length)
{
    const char *text = magma_strerror(*error);
    memset(message, ' ', length);
    memcpy(message, text, strnlen(text, length));
}

BASALT_END_API
