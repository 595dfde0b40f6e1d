/* The program's own xerbla_, which records the position of a bad argument. */
#ifndef TESTING_DROPIN_XERBLA_H
#define TESTING_DROPIN_XERBLA_H

#include "testing/dropin/lapack.h"

static integer reported;

__attribute__((visibility("default"))) void xerbla_(const char *routine, const integer *position,
                                                    size_t length)
{
    (void)routine, (void)length;
    reported = *position;
}

#endif
