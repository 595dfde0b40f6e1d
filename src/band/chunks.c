/* Factoring in parallel along the band.
 *
 * Most factorizations forget how they started. So each chunk is factored as if the matrix began there, which
 * leaves a bad seam at its start. Each pass then factors some more columns from every bad seam on, this time
 * after the true ones before, and so moves the seam along, until what it writes agrees with what it replaces.
 */
#include "band/problem.h"

#include "device/fallback.h"

/* The matrix without its room for fill. */
static size_t input_bytes(const band_call *c)
{
    const band A = input_in(c->p, stored_band(c->p));
    const int64_t columns = smaller(c->step + (A.A.transposed ? A.below : 0), A.A.cols);
    return (size_t)(columns * height_of(A)) * sizeof(scalar);
}

/* Interchanges amplify rounding errors, so that two runs of LU may never agree in the working precision. */
static size_t tail_bytes(const band_call *c)
{
    const band stored = stored_band(c->p);
    const bool wanted =
        is_band_lu(c->p->kind) && is_narrow_lu(stored.below, span_of_lu(input_in(c->p, stored), stored));
    return wanted
               ? (size_t)(ceil_div(c->step, c->factor_chunks.chunk) * tails_of_run(stored)) * sizeof(scalar)
               : 0;
}

size_t prepare_chunks(const band_call *c)
{
    return c->factor_chunks.chunk > 0 ? input_bytes(c) + tail_bytes(c) : 0;
}

static void factor_runs(queue *q, const factor_runs_args *args)
{
    if (!args->pivots)
        LAUNCH(q, pbtrf_runs, *args);
    else if (args->F.below > 0 && fits_one_block(args->F.below, span_of_lu(args->A, args->F), IS_COMPLEX))
        LAUNCH(q, narrow_gbtrf_runs, *args);
    else
        LAUNCH(q, gbtrf_runs, *args);
}

/* Returns the first column that may still be wrong. */
static int64_t speculate(const band_call *c, factor_runs_args args, range k)
{
    queue *q = &c->ctx->compute;
    const chunk_plan plan = c->factor_chunks;
    const int *verdicts = c->ctx->words->verdicts;
    args.runs = (runs){k.begin, plan.chunk,      plan.chunk, k.end, (int)ceil_div(length(k), plan.chunk),
                       0,       (seams *)c->work};
    args.tails = tail_bytes(c) > 0 ? (scalar *)(c->work + BAND_VERDICT_BYTES + input_bytes(c)) : NULL;
    queue_clear(q, args.runs.seams, sizeof(seams));
    factor_runs(q, &args);

    for (int pass = 1; pass <= plan.passes; pass++) {
        args.runs.pass = pass;
        args.runs.first += args.runs.length;
        args.runs.length = repair_length(plan, pass);
        const check_seams_args check = {args, pass == plan.passes};
        factor_runs(q, &args);
        LAUNCH(q, check_seams, check);
        if (c->may_wait && (!fetch_verdicts(q, c->work, offsetof(seams, stamps)) ||
                            verdicts[offsetof(seams, latest) / sizeof(int)] < pass))
            break;
    }
    return c->may_wait && c->ctx->status == 0 ? k.end - verdicts[offsetof(seams, left) / sizeof(int)]
                                              : k.begin;
}

/* A few last columns are not worth the trip, nor the loss of the GPU's solve. */
static bool is_for_cpu(const band_call *c, int64_t first)
{
    const recurrence r = factoring_of(c->job);
    const band_costs whole = costs_of_band(c->job);
    const double saving = (double)(r.steps - first) * (r.serial - r.host) / (double)r.steps;
    return c->cpu_factors && (first == 0 || saving > whole.copies + whole.host - r.host);
}

static bool factor_serially(band_call *c, factor_runs_args args, range k)
{
    if (length(k) == 0 || (c->cpu_pieces && lu_in_pieces_on_cpu(c, k)))
        return true;
    if (is_for_cpu(c, k.begin) && turn_to_cpu(c, (progress){k.begin, 0}))
        return false;
    args.runs = (runs){k.begin, 0, length(k), k.end, 1, 0, NULL};
    factor_runs(&c->ctx->compute, &args);
    return true;
}

bool factor_in_chunks(band_call *c, range k)
{
    queue *q = &c->ctx->compute;
    const band A = input_in(c->p, c->window.device), F = factors_in(c->p, c->window.device);
    const factor_runs_args in_place = {A, F, c->o->vector.device, .info = c->o->info};
    const range tried = within(k, all_rows(A.A)), rows = rows_of(A, tried);
    if (c->factor_chunks.chunk == 0 || length(tried) <= c->factor_chunks.chunk)
        return factor_serially(c, in_place, k);

    factor_runs_args from_copy = in_place;
    from_copy.A = packed_in((scalar *)(c->work + BAND_VERDICT_BYTES), k.begin, A);
    copy_band(q, A, from_copy.A, rows, tried);
    range left = {speculate(c, from_copy, tried), tried.end};
    if (c->may_wait) {
        /* LAPACK cannot resume an LU, but may do a whole one faster than our loop does most of one. */
        if (c->cpu_factors && !c->cpu_pieces && in_place.pivots && k.begin == 0 && left.begin < tried.end / 4)
            left.begin = 0;
        copy_band(q, from_copy.A, A, rows, left);
        return factor_serially(c, in_place, between(left.begin, k.end));
    }
    from_copy.runs = (runs){.length = length(tried),
                            .end = tried.end,
                            .count = 1,
                            .pass = LAST_RESORT,
                            .seams = (seams *)c->work};
    factor_runs(q, &from_copy);
    return factor_serially(c, in_place, after(tried, k));
}
