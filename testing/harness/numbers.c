#include "numbers.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

bool read_int(const char **text, int least, int *value)
{
    char *end;
    const long number = strtol(*text, &end, 10);
    const bool valid = end != *text && number >= least && number <= INT_MAX;
    *text = end;
    *value = (int)number;
    return valid;
}

bool parse_int(const char *text, int least, int *value)
{
    return read_int(&text, least, value) && !*text;
}

bool parse_real(const char *text, double least, double *value)
{
    char *end;
    *value = strtod(text, &end);
    return end != text && !*end && isfinite(*value) && *value >= least;
}

bool parse_complex(const char *text, double _Complex *value)
{
    char *end;
    const double re = strtod(text, &end);
    double im = 0;
    const bool valid = end != text && (!*end || (*end == ',' && parse_real(end + 1, -INFINITY, &im)));
    *value = MAGMA_Z_MAKE(re, im);
    return valid;
}

bool read_progression(const char **text, progression *r)
{
    *r = (progression){0};
    if (!read_int(text, 0, &r->first))
        return false;
    if (**text != ':')
        return true;
    ++*text;
    if (!read_int(text, 0, &r->last) || *(*text)++ != ':')
        return false;
    r->multiplies = **text == 'x';
    *text += r->multiplies;
    if (!read_int(text, r->multiplies ? 2 : -INT_MAX, &r->step) || (r->multiplies && r->first == 0))
        return false;
    return r->step >= 0 ? r->first <= r->last : r->first >= r->last;
}

int64_t term_at(progression r, int64_t i)
{
    return r.multiplies ? r.first * llround(pow(r.step, (double)i)) : r.first + i * r.step;
}

int64_t term_count(progression r)
{
    if (!r.multiplies)
        return r.step ? (int64_t)(r.last - r.first) / r.step + 1 : INT64_MAX;
    int64_t count = 1;
    while (term_at(r, count) <= r.last)
        count++;
    return count;
}
