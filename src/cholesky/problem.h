/* What the family's routines consist of. */
#ifndef BASALT_CHOLESKY_PROBLEM_H
#define BASALT_CHOLESKY_PROBLEM_H

#include "dense/problem.h"

extern const family cholesky_family TYPED(cholesky_family);

#endif
