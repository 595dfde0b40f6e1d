/* A whole solve: cycles of a method, each judged by the true residual. */
#ifndef BASALT_SPARSE_ITERATIVE_H
#define BASALT_SPARSE_ITERATIVE_H

#include "sparse/team/gmres.h"
#include "sparse/team/residual.h"

TEAM_FUNCTION double check(const iterative_args *p, const course *c, double scale, const scalar *x)
{
    return find_residual(p, c->state->gain, scale, x, vector_of(p, RESIDUAL));
}

TEAM_FUNCTION void clear_solution(const iterative_args *p)
{
    FOR_EACH (i, p->A.pattern.rows)
        p->x[i] = narrow(from_real(0));
    meet();
}

/* Whether the preconditioner has an approximate part that Basalt chose, and so may take back. */
TEAM_FUNCTION bool may_sharpen(const iterative_args *p, const solver_state *s)
{
    return p->F.starts && p->options.sweeps <= 0 && p->options.jacobi_steps <= 0 &&
           (s->built.sweeps > 0 || s->built.lower_steps > 0 || s->built.upper_steps > 0);
}

/* Runs a cycle, and moves x if that helps. CG reduces the error even while the residual grows. */
TEAM_FUNCTION magma_outcome_t try_cycle(const iterative_args *p, course *c, double scale)
{
    const magma_method_t method = p->options.method;
    c->marked = c->latest = c->norm;
    const magma_outcome_t end = method == MagmaCG      ? cg_cycle(p, c)
                                : method == MagmaGMRES ? gmres_cycle(p, c)
                                                       : bicgstab_cycle(p, c);
    scalar *trial = vector_of(p, CORRECTION);
    const bool has_strayed = c->marked < c->norm && !(c->latest <= BOOKMARK_GAIN * c->marked);
    const scalar *correction = has_strayed ? vector_of(p, BOOKMARK) : trial;
    FOR_EACH (i, p->A.pattern.rows)
        trial[i] = narrow(widen(p->x[i]) + widen(correction[i]) * c->state->gain / scale);
    meet();
    const double norm = check(p, c, scale, trial);
    if (norm < c->norm || (norm < INFINITY && method == MagmaCG && end == MagmaIterationLimit)) {
        FOR_EACH (i, p->A.pattern.rows)
            p->x[i] = trial[i];
        meet();
        c->norm = norm;
    }
    return norm < INFINITY ? end : MagmaNotFinite;
}

/* Cycles go on while they help. If a method claims a residual that x does not have, the next aims lower.
 * Returns how they ended, and whether rounding is to blame. */
TEAM_STAGE magma_outcome_t iterate(const iterative_args *p, course *c, double scale, bool *at_rounding_level)
{
    const double target = p->options.tolerance * c->norm_of_b;
    bool doubted = false;
    while (c->iterations < c->limit) {
        const double before = c->norm;
        c->aim = fmax(doubted ? target / 4 : target, UNIT_ROUNDOFF * before);
        const magma_outcome_t end = try_cycle(p, c, scale);
        record(p, c, c->norm);
        if (c->norm <= target)
            return MagmaConverged;
        if (end == MagmaNotFinite || (end == MagmaBreakdown && p->options.method == MagmaCG))
            return end;
        if (end == MagmaIterationLimit && c->iterations == c->limit)
            break;

        *at_rounding_level = end == MagmaConverged;
        if (c->norm > (doubted && end == MagmaConverged ? 0.5 : 0.999) * before &&
            (doubted || end != MagmaConverged))
            return end == MagmaBreakdown ? end : MagmaStagnation;
        if (c->norm == before)
            check(p, c, scale, p->x);
        doubted |= end == MagmaConverged;
    }
    *at_rounding_level = false;
    return MagmaIterationLimit;
}

/* An approximate preconditioner gets half of the iterations. If it fails, the exact one gets the rest. */
TEAM_FUNCTION magma_outcome_t converge(const iterative_args *p, course *c, double scale)
{
    solver_state *s = c->state;
    const int most = p->options.max_iterations;
    bool at_rounding_level = false;
    c->norm = check(p, c, scale, p->x);

    /* Zero is a better guess than one whose residual overflows. */
    if (!(c->norm < INFINITY) && s->built.outcome == MagmaConverged &&
        largest_of(p->x, p->A.pattern.rows) < INFINITY) {
        clear_solution(p);
        c->norm = check(p, c, scale, p->x);
    }
    record(p, c, c->norm);
    if (c->norm <= p->options.tolerance * c->norm_of_b)
        return MagmaConverged;
    if (s->built.outcome != MagmaConverged || !(c->norm < INFINITY))
        return c->norm < INFINITY ? s->built.outcome : MagmaNotFinite;

    c->limit = may_sharpen(p, s) && most / 2 >= LEAST_PATIENCE ? most / 2 : most;
    const magma_outcome_t outcome = iterate(p, c, scale, &at_rounding_level);
    if (outcome == MagmaConverged || at_rounding_level || c->iterations == most || !may_sharpen(p, s))
        return outcome;
    s->built.outcome = factor_exactly(p, s);
    c->limit = most;
    check(p, c, scale, p->x);
    return s->built.outcome != MagmaConverged ? s->built.outcome : iterate(p, c, scale, &at_rounding_level);
}

/* A power of two brings b near 1, so that no square leaves the range. */
TEAM_FUNCTION void solve(const iterative_args *p, solver_state *s)
{
    const int n = p->A.pattern.rows;
    const double largest = largest_of(p->b, n);
    const bool is_trivial = largest == 0 && s->built.outcome != MagmaNotFinite;
    course c = {s, 1, is_trivial ? 0 : NAN, 0, 0, 0, 0, 0};
    magma_outcome_t outcome = is_trivial ? MagmaConverged : MagmaNotFinite;
    if (is_positive(largest)) {
        const double scale = ldexp(1.0, ilogb(largest) < -1000 ? 1000 : -ilogb(largest));
        c.norm_of_b = sqrt(weigh(n, scale, p->b, vector_of(p, RESIDUAL), NULL, NULL).squares);
        outcome = converge(p, &c, scale);
    } else {
        if (is_trivial)
            clear_solution(p);
        record(p, &c, c.norm);
    }
    s->history_count = c.iterations < LONGEST_HISTORY ? c.iterations + 1 : LONGEST_HISTORY;
    if (is_leader()) {
        *p->report = s->built;
        p->report->outcome = outcome;
        p->report->iterations = c.iterations;
        p->report->residual = c.norm / c.norm_of_b;
    }
}

/* Each member works on its own copy of the state, and all copies agree. */
TEAM_FUNCTION void run_iterative(const iterative_args *p)
{
    solver_state s = *p->state;
    if (p->task == TASK_SET_VALUES)
        s.built.outcome = set_values(p, &s);
    else if (p->task == TASK_SOLVE)
        solve(p, &s);
    else if (s.built.outcome == MagmaConverged && p->options.preconditioner != MagmaNoPreconditioner)
        precondition(p, &s, s.gain, p->b, p->x, NULL);
    else
        weigh(p->A.pattern.rows, s.built.outcome == MagmaConverged ? 1 : NAN, p->b, p->x, NULL, NULL);
    if (is_leader())
        *p->state = s;
}

#endif
