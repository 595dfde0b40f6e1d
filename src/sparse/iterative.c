/* The steps of an iterative solver that take values. */
#include "core/arguments.h"
#include "device/forms.h"
#include "sparse/kernels.h"
#include "sparse/solver.h"

_Static_assert(sizeof(solver_state) <= STATE_BYTES, "the history follows the state");

typedef enum { HOST_FORM, GPU_FORM, ASYNC_FORM } form;

/* A kernel's arguments, and the device's copies of host arrays. */
typedef struct {
    iterative_args args;
    scalar *values, *b, *x;
    size_t bytes;
} layout;

static int restart_of(const solver *s)
{
    const int64_t n = larger(s->A.rows, 1);
    const int64_t usual =
        larger(smaller(DEFAULT_BASIS_ENTRIES / n, MOST_DEFAULT_RESTART), LEAST_DEFAULT_RESTART);
    return (int)smaller(s->options.restart ? s->options.restart : usual,
                        smaller(n, s->options.max_iterations));
}

static factors lay_out_factors(const solver *s, carving *c, void *pieces)
{
    const int64_t n = s->A.rows, entries = (int64_t)s->counts[LOWER] + s->counts[UPPER];
    factors F = {.pivots = carve(c, n, sizeof(scalar))};
    if (!has_triangles(s))
        return F;
    F.sorted = s->facts.unsorted ? s->blocks[SORTED_ENTRIES].memory : NULL;
    F.starts = s->blocks[TRIANGLE_STARTS].memory;
    F.columns = carve(c, entries, sizeof(int));
    F.given = carve(c, entries, sizeof(scalar));
    F.given_diagonal = carve(c, n, sizeof(scalar));
    F.values = carve(c, entries, sizeof(scalar));
    F.spare_upper = carve(c, s->counts[UPPER], sizeof(scalar));
    F.scales = carve(c, n, sizeof(real));
    for (int which = LOWER; which <= UPPER; which++) {
        const magma_csr_t pattern = {(int)n, (int)n, s->counts[which], 0, F.starts + which * n, F.columns, 1};
        F.triangles[which] = (sparse){pattern, F.values, pieces};
        F.orders[which] = carve(c, n, sizeof(int));
        F.work[which] = carve(c, n, sizeof(scalar));
    }
    return F;
}

/* GMRES has the correction and its basis. Sizes that no memory could hold stop short of overflowing. */
static layout lay_out(const solver *s, void *memory)
{
    const magma_method_t method = s->options.method;
    const int64_t n = s->A.rows, order = method == MagmaGMRES ? smaller(restart_of(s) + 1L, 1 << 24) : 0;
    const int64_t vectors = method == MagmaGMRES ? order + 1 : method == MagmaCG ? 5 : 8;
    carving c = {memory, 0};
    layout l = {
        .args = {.options = s->options, .A = {s->A, s->values, NULL}, .state = carve(&c, STATE_BYTES, 1)}};
    krylov_space *K = &l.args.K;
    l.args.options.restart = restart_of(s);
    K->history = carve(&c, smaller(s->options.max_iterations + 1L, LONGEST_HISTORY), sizeof(double));
    K->progress = s->options.watched ? s->progress : NULL;
    K->pitch = round_up(n, 32);
    K->vectors = carve(&c, vectors * K->pitch, sizeof(scalar));
    K->small = carve(&c, (GMRES_SQUARES * order + GMRES_LISTS) * order, WIDE_BYTES);
    l.args.report = carve(&c, 1, sizeof *l.args.report);
    if (s->ctx && s->facts.longest_row > LONG_ROW)
        l.args.A.pieces = carve(&c, (int64_t)piece_bytes(s->A.entries), 1);
    l.args.F = lay_out_factors(s, &c, l.args.A.pieces);
    if (is_remote(s)) {
        l.args.A.values = l.values = carve(&c, s->A.entries, sizeof(scalar));
        l.b = carve(&c, n, sizeof(scalar));
        l.x = carve(&c, n, sizeof(scalar));
    }
    l.bytes = c.bytes;
    return l;
}

static size_t number_bytes(const solver *s)
{
    return lay_out(s, NULL).bytes;
}

static const solver_precision this_precision = {BY_PRECISION('s', 'd', 'c', 'z'),
                                                SINGLE_OR_DOUBLE(1e-5, 1e-8), number_bytes};

magma_int_t MAGMA(sparse_create)(const magma_sparse_options_t *options, magma_queue_t queue,
                                 magma_sparse_t *solver)
{
    return create_solver(__func__, &this_precision, options, queue, solver);
}

static magma_int_t check_solver(const char *routine, solver *s, form f, solver_stage needed)
{
    if (!s)
        return CHECK_ARGUMENTS_OF(routine, false);
    if (s->precision == &this_precision && s->stage < needed)
        return explain(s, MAGMA_ERR_NOT_INITIALIZED,
                       s->stage == CREATED ? "no pattern has been analysed" : "no values have been set");
    const bool suits_pattern = s->on_host == (f == HOST_FORM) || (s->A.rows == 0 && !s->A.row_starts);
    const char *fault = s->precision != &this_precision ? "the solver is of another precision"
                        : f == ASYNC_FORM && !s->queue  ? "the solver was given no queue"
                        : suits_pattern                 ? NULL
                        : s->on_host                    ? "the pattern is on the host"
                                                        : "the pattern is on the device";
    return fault ? explain(s, CHECK_ARGUMENTS_OF(routine, false), "%s", fault) : 0;
}

static magma_int_t refuse_argument(solver *s, magma_int_t bad)
{
    return explain(s, bad, "argument %d is bad", -bad);
}

static bool reaches(form f, const void *array, int64_t rows, int64_t cols)
{
    return (f == HOST_FORM ? on_host : on_device)(array, rows, cols);
}

static int explain_outcome(solver *s, const magma_sparse_report_t *r, bool solving)
{
    const bool definite = s->options.method == MagmaCG || s->options.preconditioner == MagmaIC;
    const char *what[] = {"", "the iteration limit was reached", "the residual has stopped falling",
                          definite ? "breakdown: the matrix is not positive definite"
                                   : "breakdown: the matrix is singular, or needs another method",
                          "a NaN or Inf was given, or arose"};
    if (r->outcome == MagmaConverged || !solving)
        return explain(s, (int)r->outcome, "%s", what[r->outcome]);
    return explain(s, (int)r->outcome, "%s; the residual is %.3g after %d iterations", what[r->outcome],
                   r->residual, r->iterations);
}

static magma_int_t set_values(const char *routine, form f, solver *s, const scalar *values)
{
    int status = check_solver(routine, s, f, ANALYSED);
    if (status != 0)
        return status;
    if ((status = CHECK_ARGUMENTS_OF(routine, ANY, reaches(f, values, s->A.entries, 1))) != 0)
        return refuse_argument(s, status);

    const call_report report = begin_step(routine, s, -1, f != ASYNC_FORM);
    s->values = values;
    s->stage = HAS_VALUES;
    layout l = lay_out(s, s->blocks[NUMBERS].memory);
    solver_state state;
    l.args.task = TASK_SET_VALUES;
    if (is_remote(s))
        send_bytes(s->ctx, l.values, values, (size_t)s->A.entries * sizeof(scalar));
    if (s->A.rows > 0)
        RUN(s->ctx, iterative, l.args);
    if (f != ASYNC_FORM && receive_bytes(s->ctx, &state, l.args.state, sizeof state))
        status = explain_outcome(s, &state.built, false);
    return end_step(&report, s, status);
}

/* Runs the kernel on one column. A host x is written only once the kernel is known to have ended. */
static void run_on_column(solver *s, layout l, const scalar *b, scalar *x)
{
    const size_t bytes = (size_t)s->A.rows * sizeof(scalar);
    l.args.b = is_remote(s) ? l.b : b;
    l.args.x = is_remote(s) ? l.x : x;
    if (is_remote(s))
        send_bytes(s->ctx, l.b, b, bytes);
    if (is_remote(s) && l.args.task == TASK_SOLVE)
        send_bytes(s->ctx, l.x, x, bytes);
    RUN(s->ctx, iterative, l.args);
    if (is_remote(s) && queue_sync(&s->ctx->compute))
        receive_bytes(s->ctx, x, l.x, bytes);
}

static magma_int_t solve(const char *routine, form f, solver *s, magma_int_t nrhs, const scalar *B,
                         int64_t ldb, scalar *X, int64_t ldx, magma_sparse_report_t *reports)
{
    int status = check_solver(routine, s, f, HAS_VALUES);
    if (status != 0)
        return status;
    const int64_t n = s->A.rows;
    const bool room_to_report =
        f == ASYNC_FORM ? on_device(reports, nrhs, s->ctx != NULL) : !reports || on_host(reports, nrhs, 1);
    status = CHECK_ARGUMENTS_OF(routine, ANY, nrhs >= 0, reaches(f, B, n, nrhs), spans(ldb, n),
                                reaches(f, X, n, nrhs) && (X != B || n * nrhs == 0), spans(ldx, n),
                                room_to_report);
    if (status != 0)
        return refuse_argument(s, status);

    const call_report report = begin_step(routine, s, nrhs, f != ASYNC_FORM);
    layout l = lay_out(s, s->blocks[NUMBERS].memory);
    l.args.task = TASK_SOLVE;
    for (int64_t j = 0; j < nrhs; j++) {
        magma_sparse_report_t column;
        if (f == ASYNC_FORM && s->ctx)
            l.args.report = reports + j;
        run_on_column(s, l, n > 0 ? B + j * ldb : B, n > 0 ? X + j * ldx : X);
        s->stage = HAS_SOLVED;
        if (f == ASYNC_FORM)
            continue;
        if (!receive_bytes(s->ctx, &column, l.args.report, sizeof column))
            break;
        if (reports)
            reports[j] = column;
        status = status != 0 ? status : explain_outcome(s, &column, true);
    }
    return end_step(&report, s, status);
}

static magma_int_t precondition(const char *routine, form f, solver *s, const scalar *r, scalar *z)
{
    int status = check_solver(routine, s, f, HAS_VALUES);
    if (status != 0)
        return status;
    const int64_t n = s->A.rows;
    if ((status = CHECK_ARGUMENTS_OF(routine, ANY, reaches(f, r, n, 1),
                                     reaches(f, z, n, 1) && (z != r || n == 0))) != 0)
        return refuse_argument(s, status);

    const call_report report = begin_step(routine, s, -1, f != ASYNC_FORM);
    layout l = lay_out(s, s->blocks[NUMBERS].memory);
    l.args.task = TASK_PRECONDITION;
    if (n > 0)
        run_on_column(s, l, r, z);
    return end_step(&report, s, 0);
}

magma_int_t MAGMA(sparse_set_values)(magma_sparse_t s, const scalar *values)
{
    return set_values(__func__, HOST_FORM, s, values);
}

magma_int_t MAGMA(sparse_set_values_gpu)(magma_sparse_t s, const scalar *dvalues)
{
    return set_values(__func__, GPU_FORM, s, dvalues);
}

magma_int_t MAGMA(sparse_set_values_async)(magma_sparse_t s, const scalar *dvalues)
{
    return set_values(__func__, ASYNC_FORM, s, dvalues);
}

magma_int_t MAGMA(sparse_solve)(magma_sparse_t s, magma_int_t nrhs, const scalar *B, magma_int_t ldb,
                                scalar *X, magma_int_t ldx, magma_sparse_report_t *reports)
{
    return solve(__func__, HOST_FORM, s, nrhs, B, ldb, X, ldx, reports);
}

magma_int_t MAGMA(sparse_solve_gpu)(magma_sparse_t s, magma_int_t nrhs, const scalar *dB, magma_int_t lddb,
                                    scalar *dX, magma_int_t lddx, magma_sparse_report_t *reports)
{
    return solve(__func__, GPU_FORM, s, nrhs, dB, lddb, dX, lddx, reports);
}

magma_int_t MAGMA(sparse_solve_async)(magma_sparse_t s, magma_int_t nrhs, const scalar *dB, magma_int_t lddb,
                                      scalar *dX, magma_int_t lddx, magma_ptr dreports)
{
    return solve(__func__, ASYNC_FORM, s, nrhs, dB, lddb, dX, lddx, dreports);
}

magma_int_t MAGMA(sparse_precondition)(magma_sparse_t s, const scalar *r, scalar *z)
{
    return precondition(__func__, HOST_FORM, s, r, z);
}

magma_int_t MAGMA(sparse_precondition_async)(magma_sparse_t s, const scalar *dr, scalar *dz)
{
    return precondition(__func__, ASYNC_FORM, s, dr, dz);
}
