/* The tridiagonal algorithms on the device: which methods are tried, and in what order. */
#include "batched/kernels.h"
#include "core/settings.h"
#include "device/fallback.h"
#include "device/workspace.h"
#include "tridiagonal/kernels.h"
#include "tridiagonal/problem.h"

/* The device words of one call. All start as 0. */
typedef struct {
    int doubtful, speculation_failed, factor_scan_failed, not_local, substitution_scan_failed;
    int own[3]; /* one for each method that needs it */
} verdicts;

enum { VERDICT_BYTES = 256 };
_Static_assert(sizeof(verdicts) <= sizeof((pinned_words){0}.verdicts), "the host has a copy");

typedef struct {
    queue *q;
    tridiagonal_plan plan;
    bool may_wait;
    verdicts *words;
    char *spare; /* for factors that the caller does not get */
    void *scratch, *reduction_scratch;
    magma_int_t *info;
} call;

static int64_t scratch_to_reduce(const context *ctx, int64_t n, int64_t count)
{
    return ctx->facts.arch > 0 ? reduction_scratch(n, count) : host_reduction_scratch(n);
}

/* For a few long right-hand sides, reduction reads less than a solve with the factors does. */
static bool prefers_reduction(const tridiagonal_problem *p, tridiagonal_plan plan)
{
    const int64_t most = p->kind == JOB_GTSOLVE ? MOST_REDUCED_COLUMNS : p->kind == JOB_GTSV ? 1 : 0;
    return p->B.n > plan.short_rows && p->B.count > 0 && p->B.count <= most;
}

/* Gets all of a call's device memory. words is NULL after a failure. */
static call begin_call(context *ctx, const tridiagonal_problem *p, magma_int_t *info)
{
    call c = {.q = &ctx->compute,
              .plan = plan_tridiagonal(sizeof(scalar), true),
              .may_wait = p->may_wait,
              .info = info};
    const int64_t n = p->A.n, count = p->B.count;
    const int64_t scratch =
        round_up(larger(substitution_scratch(n, count, c.plan), factors(p) ? factor_scratch(n) : 0), 16);
    const int64_t reduction = prefers_reduction(p, c.plan) ? scratch_to_reduce(ctx, n, count) : 0;
    const size_t spare = spare_factor_bytes(p);
    char *block =
        workspace(ctx, DEVICE_WORK, VERDICT_BYTES + spare + (size_t)(scratch + reduction) * sizeof(scalar));
    if (block) {
        c.words = (verdicts *)block;
        c.spare = block + VERDICT_BYTES;
        c.scratch = c.spare + spare;
        c.reduction_scratch = (scalar *)c.scratch + scratch;
    }
    return c;
}

/* Whether a word was set when the device was last asked. A call that cannot wait must assume so. */
static bool may_have_had(const call *c, const int *word)
{
    const context *ctx = c->q->ctx;
    return !c->may_wait || (ctx->status == 0 && ctx->words->verdicts[word - (const int *)c->words] != 0);
}

/* The same for now: whether the method after the one that may have set the word must be queued. */
static bool may_have(const call *c, const int *word)
{
    if (c->may_wait)
        fetch_verdicts(c->q, c->words, sizeof *c->words);
    return may_have_had(c, word);
}

/* Whether the last resort may be the CPU, which is quicker than one thread of the GPU. */
static bool may_use_cpu(const call *c)
{
    return c->may_wait && settings()->panel != BASALT_PANEL_GPU;
}

/* If a reduction of A is running on another queue, A is overwritten only after it, and the multipliers are
 * kept only if it has doubts. */
static void factor(const call *c, tridiagonal A, tridiagonal F, const int *only_if, queue *reducing)
{
    verdicts *w = c->words;
    factor_args args = {{only_if, &w->speculation_failed, &w->own[0], c->scratch, c->plan},
                        A,
                        F,
                        reducing ? &w->doubtful : NULL,
                        c->info};
    if (A.n > c->plan.short_rows) {
        LAUNCH(c->q, speculate, args);
        if (reducing)
            queue_follow(c->q, reducing);
        LAUNCH(c->q, write_speculation, args);
        if (!may_have(c, &w->speculation_failed))
            return;
        args.how = (attempt){&w->speculation_failed, &w->factor_scan_failed, &w->own[1], c->scratch,
                             plan_tridiagonal(sizeof(scalar), false)};
        LAUNCH(c->q, factor_by_scan, args);
        if (!may_have(c, &w->factor_scan_failed) ||
            (may_use_cpu(c) && by_way_of_cpu(c->q, &A, F, MagmaNoTrans, (vectors){0}, c->info)))
            return;
        args.how = (attempt){.only_if = &w->factor_scan_failed, .plan = c->plan};
    }
    LAUNCH(c->q, factor_serially, args);
}

static void substitute(const call *c, tridiagonal F, magma_trans_t op, vectors B, const int *only_if)
{
    verdicts *w = c->words;
    substitution_args args = {{only_if, &w->not_local, &w->own[2], c->scratch, c->plan}, F, op, B};
    if (F.n > c->plan.short_rows) {
        LAUNCH(c->q, substitute_locally, args);
        if (!may_have(c, &w->not_local))
            return;
        args.how.only_if = &w->not_local;
    }
    if (F.n > c->plan.short_rows && B.count <= MOST_SCANNED_COLUMNS) {
        args.how.failed = &w->substitution_scan_failed;
        LAUNCH(c->q, substitute_by_scan, args);
        if (!may_have(c, &w->substitution_scan_failed) ||
            (may_use_cpu(c) && B.count <= MOST_CPU_COLUMNS && by_way_of_cpu(c->q, NULL, F, op, B, c->info)))
            return;
        args.how.only_if = &w->substitution_scan_failed;
    }
    LAUNCH(c->q, substitute_serially, args);
}

/* A B that is travelling goes in chunks, with no waiting in between. */
static void substitute_in_chunks(call c, tridiagonal F, const tridiagonal_problem *p, mirror *m)
{
    const range all = {0, p->B.count};
    const int64_t chunk =
        m ? block_size(ceil_div(SOLVE_CHUNK_BYTES, F.n * (int64_t)sizeof(scalar))) : all.end;
    c.may_wait &= chunk >= all.end;
    for (range k = head(all, chunk); length(k) > 0 && c.q->ctx->status == 0; k = head(after(k, all), chunk)) {
        admit(m, c.q, k.end);
        substitute(&c, F, p->op, some_of(p->B, k), NULL);
        finalize(m, c.q, k.end);
    }
}

static void reduce(const call *c, queue *q, const tridiagonal_problem *p)
{
    const tridiagonal A = p->A;
    const vectors d = {A.d, A.n, p->B.count, A.inc, 0, INT32_MAX};
    const reduction_args args = {.s = {d, p->B, A.dl - A.inc, A.du, false},
                                 .doubts = &c->words->doubtful,
                                 .scratch = c->reduction_scratch,
                                 .rank_is_known = p->kind == JOB_GTSV};
    LAUNCH(q, reduce_cyclically, args);
}

/* The factors are needed only to settle a doubt. */
static void gtsolve_by_reduction(const call *c, const tridiagonal_problem *p, tridiagonal F)
{
    const int *doubtful = &c->words->doubtful;
    reduce(c, c->q, p);
    if (may_have(c, doubtful)) {
        factor(c, p->A, F, doubtful, NULL);
        substitute(c, F, p->op, p->B, doubtful);
    }
}

/* U is an output in any case, so its elimination runs beside the reduction. */
static void gtsv_by_reduction(const call *c, const tridiagonal_problem *p, tridiagonal F)
{
    const int *doubtful = &c->words->doubtful;
    queue *beside = &c->q->ctx->panel;
    queue_follow(beside, c->q);
    reduce(c, beside, p);
    factor(c, p->A, F, NULL, beside);
    if (may_have_had(c, doubtful))
        substitute(c, F, p->op, p->B, doubtful);
}

void queue_tridiagonal(context *ctx, const tridiagonal_problem *p, mirror *m, magma_int_t *info)
{
    queue_clear(&ctx->compute, info, sizeof *info);
    const call c = p->A.n > 0 ? begin_call(ctx, p, info) : (call){0};
    if (!c.words)
        return;
    const tridiagonal F = factors_of(p, c.spare);
    if (p->may_wait && !m && cpu_wins_tridiagonal(F.n, p->B.count, factors(p)) &&
        by_way_of_cpu(c.q, factors(p) ? &p->A : NULL, F, p->op, p->B, info))
        return;
    ctx->guard = info;
    if (F.n > c.plan.short_rows)
        queue_clear(c.q, c.words, sizeof *c.words);

    if (prefers_reduction(p, c.plan)) {
        admit(m, c.q, p->B.count);
        (p->kind == JOB_GTSV ? gtsv_by_reduction : gtsolve_by_reduction)(&c, p, F);
        finalize(m, c.q, p->B.count);
        return;
    }
    if (factors(p))
        factor(&c, p->A, F, NULL, NULL);
    substitute_in_chunks(c, F, p, m);
}

void queue_systems(context *ctx, const systems *s, magma_int_t *info)
{
    const int64_t n = s->B.n, count = s->B.count;
    queue *q = &ctx->compute;
    if (n > 0 && s->d.stride == 0 && !s->periodic) {
        const tridiagonal A = {
            .n = n, .inc = s->d.inc, .dl = (scalar *)s->dl + s->d.inc, .d = s->d.data, .du = (scalar *)s->du};
        const spread_args spread = {info, count};
        queue_tridiagonal(ctx,
                          &(tridiagonal_problem){.kind = JOB_GTSOLVE, .op = MagmaNoTrans, .A = A, .B = s->B},
                          NULL, info);
        ctx->guard = NULL;
        LAUNCH(q, spread_word, spread);
        return;
    }

    /* A large batch of long systems goes in slices, to keep the scratch within a tenth of B. */
    const int64_t each = reduction_scratch(n, 2) / 2;
    const int64_t slice = each == 0 ? count : smaller(n * (count / 10 + 8) / each, count);
    const int64_t scratch = larger(scratch_to_reduce(ctx, n, slice), settling_scratch(n, count));
    const reduction_args args = {
        .s = *s,
        .doubts = info,
        .doubt_stride = 1,
        .scratch = workspace(ctx, DEVICE_WORK,
                             (size_t)larger(scratch, scratch_to_reduce(ctx, n, 1)) * sizeof(scalar))};
    queue_clear(q, info, (size_t)count * sizeof *info);
    for (int64_t first = 0; first < count && n > 1; first += slice) {
        reduction_args part = args;
        part.first = (int)first;
        part.s.B.count = smaller(slice, count - first);
        LAUNCH(q, reduce_cyclically, part);
    }
    if (n == 1 || (n > 1 && !s->periodic))
        LAUNCH(q, settle_doubts, args);
}
