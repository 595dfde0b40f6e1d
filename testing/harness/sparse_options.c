#include "sparse_options.h"

#include "numbers.h"

#include <string.h>

const char sparse_options_help[] =
    "For the sparse routines:\n"
    "  --matrix kind[_scale]      rand_dominant, laplace1d, laplace2d, laplace3d, stencil27, convection,\n"
    "                             power_law, long_rows, arrow or empty_rows\n"
    "  --file path                a Matrix Market file in place of that kind and of -n\n"
    "  --peclet p                 the cell Peclet number of convection (1)\n"
    "  --row-length k             the average entries in a random row (8)\n"
    "  --shuffled, --duplicates   entries out of order; entries split into several\n"
    "  --one-based, --unchecked   indices from 1; csrmv validates the view on each call\n"
    "  --preconditioner kind      ilu, ic, jacobi or none\n"
    "  --sweeps k, --steps k      of the factorization and of each triangular solve, or 'exact'\n"
    "  --rtol t, --max-iterations k, --restart k\n"
    "  --method name              direct, cholesky, lu or qr, for the direct rows\n"
    "  --ordering name            default, amd, dissection or natural\n"
    "  --batch k[,k]...           sets of values on one pattern (1)\n";

static const char *const preconditioners[] = {"default", "ilu", "ic", "jacobi", "none"};
static const char *const direct_methods[] = {"direct", "cholesky", "lu", "qr"};
static const char *const orderings[] = {"default", "amd", "dissection", "natural"};

const char *method_name(magma_method_t method)
{
    return method >= MagmaDirect ? direct_methods[method - MagmaDirect] : "default";
}

const char *ordering_name(magma_ordering_t ordering)
{
    return orderings[ordering];
}

static bool is(const char *word, const char *text)
{
    return strcmp(word, text) == 0;
}

bool take_sparse_switch(sparse_problem *s, const char *flag)
{
    if (is(flag, "--shuffled"))
        s->shuffled = true;
    else if (is(flag, "--duplicates"))
        s->duplicates = true;
    else if (is(flag, "--unchecked"))
        s->unchecked = true;
    else if (is(flag, "--one-based"))
        s->base = 1;
    else
        return false;
    return true;
}

static bool parse_count_or_exact(const char *text, int *count)
{
    *count = MagmaExact;
    return is(text, "exact") || parse_int(text, 0, count);
}

/* One that is not among the names counts as the first. */
static int parse_name(const char *text, const char *const *names, int count, bool *valid)
{
    while (--count > 0 && !is(text, names[count]))
        continue;
    *valid = is(text, names[count]);
    return count;
}

bool take_sparse_value(sparse_problem *s, const char *flag, const char *value, bool *valid)
{
    magma_sparse_options_t *o = &s->options;
    if (is(flag, "--peclet") || is(flag, "--rtol"))
        *valid = parse_real(value, 0, is(flag, "--peclet") ? &s->peclet : &o->tolerance);
    else if (is(flag, "--file"))
        *valid = *(s->file = value) != '\0';
    else if (is(flag, "--row-length"))
        *valid = parse_int(value, 1, &s->row_length);
    else if (is(flag, "--max-iterations") || is(flag, "--restart"))
        *valid = parse_int(value, 0, is(flag, "--restart") ? &o->restart : &o->max_iterations);
    else if (is(flag, "--sweeps") || is(flag, "--steps"))
        *valid = parse_count_or_exact(value, is(flag, "--sweeps") ? &o->sweeps : &o->jacobi_steps);
    else if (is(flag, "--preconditioner"))
        o->preconditioner =
            (magma_preconditioner_t)parse_name(value, preconditioners, COUNT(preconditioners), valid);
    else if (is(flag, "--method"))
        o->method =
            (magma_method_t)(MagmaDirect + parse_name(value, direct_methods, COUNT(direct_methods), valid));
    else if (is(flag, "--ordering"))
        o->ordering = (magma_ordering_t)parse_name(value, orderings, COUNT(orderings), valid);
    else
        return false;
    return true;
}

static void spell_count(FILE *out, const char *flag, int count)
{
    if (count == MagmaExact)
        fprintf(out, " %s exact", flag);
    else if (count != 0)
        fprintf(out, " %s %d", flag, count);
}

void spell_sparse_flags(FILE *out, const problem *p)
{
    const sparse_problem *s = &p->sparse, usual = problem_of_order(0).sparse;
    if (s->file)
        fprintf(out, " --file %s", s->file);
    if (s->peclet != usual.peclet)
        fprintf(out, " --peclet %g", s->peclet);
    if (s->row_length != usual.row_length)
        fprintf(out, " --row-length %d", s->row_length);
    fprintf(out, "%s%s%s%s", s->shuffled ? " --shuffled" : "", s->duplicates ? " --duplicates" : "",
            s->base ? " --one-based" : "", s->unchecked ? " --unchecked" : "");
    if (s->options.preconditioner)
        fprintf(out, " --preconditioner %s", preconditioners[s->options.preconditioner]);
    if (s->options.method > MagmaDirect)
        fprintf(out, " --method %s", method_name(s->options.method));
    if (s->options.ordering)
        fprintf(out, " --ordering %s", ordering_name(s->options.ordering));
    if (s->options.tolerance != 0)
        fprintf(out, " --rtol %g", s->options.tolerance);
    spell_count(out, "--max-iterations", s->options.max_iterations);
    spell_count(out, "--restart", s->options.restart);
    spell_count(out, "--sweeps", s->options.sweeps);
    spell_count(out, "--steps", s->options.jacobi_steps);
}
