/* Numbers and ranges on a command line. A parse_ function takes all of its text, and a read_ function steps
 * past what it takes. Each returns whether that was valid. */
#ifndef TESTING_NUMBERS_H
#define TESTING_NUMBERS_H

#include "support.h"

bool read_int(const char **text, int least, int *value);
bool parse_int(const char *text, int least, int *value);
bool parse_real(const char *text, double least, double *value);
bool parse_complex(const char *text, double _Complex *value);

/* first:last:step, or a single number, which goes on for ever. */
typedef struct {
    int first, last, step;
    bool multiplies;
} progression;

bool read_progression(const char **text, progression *r);
int64_t term_at(progression r, int64_t i);
int64_t term_count(progression r);

#endif
