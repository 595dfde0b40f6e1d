/* The tester's options that only the sparse routines have. */
#ifndef TESTING_SPARSE_OPTIONS_H
#define TESTING_SPARSE_OPTIONS_H

#include "problem.h"

#include <stdio.h>

extern const char sparse_options_help[];

/* Each returns false if there is no such flag. */
bool take_sparse_switch(sparse_problem *s, const char *flag);
bool take_sparse_value(sparse_problem *s, const char *flag, const char *value, bool *valid);

/* As the flags spell them. Any method but a direct one is the default. */
const char *method_name(magma_method_t method);
const char *ordering_name(magma_ordering_t ordering);

void spell_sparse_flags(FILE *out, const problem *p);

#endif
