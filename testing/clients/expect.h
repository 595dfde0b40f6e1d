/* The one assertion of the client programs. */
#ifndef TESTING_CLIENTS_EXPECT_H
#define TESTING_CLIENTS_EXPECT_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) expect_true(condition, #condition, __FILE__, __LINE__)

static inline void expect_true(bool holds, const char *text, const char *file, int line)
{
    if (!holds) {
        fprintf(stderr, "%s:%d: expected %s\n", file, line, text);
        exit(EXIT_FAILURE);
    }
}

#endif
