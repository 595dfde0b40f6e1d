/* The tridiagonal kernels' host counterparts. Every method is the serial one here, and so none fails. */
#include "tridiagonal/cpu.h"
#include "tridiagonal/kernels.h"

static bool is_wanted(attempt how)
{
    return !how.only_if || *how.only_if;
}

void host_factor_serially(const void *arguments)
{
    const factor_args *p = arguments;
    if (is_wanted(p->how))
        *p->info = factor_on_cpu(p->A, p->F);
}

void host_speculate(const void *arguments)
{
    (void)arguments;
}

void host_write_speculation(const void *arguments)
{
    host_factor_serially(arguments);
}

void host_factor_by_scan(const void *arguments)
{
    host_factor_serially(arguments);
}

void host_substitute_serially(const void *arguments)
{
    const substitution_args *p = arguments;
    if (is_wanted(p->how))
        substitute_on_cpu(p->F, p->op, p->B);
}

void host_substitute_locally(const void *arguments)
{
    host_substitute_serially(arguments);
}

void host_substitute_by_scan(const void *arguments)
{
    host_substitute_serially(arguments);
}

void host_settle_doubts(const void *arguments)
{
    const reduction_args *p = arguments;
    const vectors *d = &p->s.d;
    const int64_t n = d->n;
    scalar *work = p->scratch;
    const tridiagonal F = {.n = n,
                           .inc = 1,
                           .dl = work,
                           .d = work + n,
                           .du = work + 2 * n,
                           .du2 = work + 3 * n,
                           .ipiv = (magma_int_t *)(work + 4 * n)};
    for (int s = 0; s < d->count; s++) {
        if (n > 1 && (p->s.periodic || !p->doubts[s]))
            continue;
        const int64_t at = start_of(d, s);
        scalar only_entry = d->data[at] + (p->s.periodic ? p->s.dl[at] + p->s.du[at] : 0);
        const tridiagonal A = {.n = n,
                               .inc = d->inc,
                               .dl = (scalar *)p->s.dl + at + (n > 1 ? d->inc : 0),
                               .d = n > 1 ? d->data + at : &only_entry,
                               .du = (scalar *)p->s.du + at};
        p->doubts[s] = factor_on_cpu(A, F);
        if (p->doubts[s] == 0)
            substitute_on_cpu(F, MagmaNoTrans, by_rows(p->s.B.data + start_of(&p->s.B, s), n, 1, p->s.B.inc));
    }
}
