/* The drop-in against the host LAPACK once the GPU has started, at sizes either side of each crossover.
 * A routine's row is its worst case, and every case is listed on stderr. */
#include "core/crossover.h"
#include "testing/dropin/lapack.h"
#include "testing/dropin/measure.h"

#include <string.h>

enum { ROUNDS = 7, LARGEST_ORDER = 4096, SQUARE = 0 };

typedef struct {
    const char *name;
    job_kind kind;
    bool solves;
} routine;

static const routine routines[] = {
    {"potrf", JOB_POTRF, false}, {"potrs", JOB_POTRS, true},  {"posv", JOB_POSV, true},
    {"potri", JOB_POTRI, false}, {"trtri", JOB_TRTRI, false}, {"lauum", JOB_LAUUM, false},
    {"trtrs", JOB_TRTRS, true},
};

typedef struct {
    job job;
    double ms, host_ms, residual;
} measurement;

/* A, then B. The lower triangle of A serves as a matrix to factor and as a factor. */
static size_t entries(job j)
{
    return (size_t)(j.n * (j.n + (j.nrhs > 0 ? j.nrhs : 0)));
}

static scalar *new_operands(job j)
{
    scalar *operands = malloc(entries(j) * sizeof *operands);
    EXPECT(operands != NULL);
    for (int64_t column = 0; (size_t)(column * j.n) < entries(j); column++)
        for (int64_t i = 0; i < j.n; i++)
            operands[i + column * j.n] = column < j.n && i < column ? 0 : test_entry(i, column, j.n);
    return operands;
}

static double seconds_for(void *function, job j, const scalar *input, scalar *A)
{
    const integer n = (integer)j.n, nrhs = (integer)j.nrhs;
    scalar *B = A + j.n * j.n;
    integer info;
    memcpy(A, input, entries(j) * sizeof *A);

    const double start = wall_time();
    if (j.kind == JOB_TRTRS)
        ((trtrs_routine *)function)("L", "N", "N", &n, &nrhs, A, &n, B, &n, &info, 1, 1, 1);
    else if (j.kind == JOB_TRTRI)
        ((trtri_routine *)function)("L", "N", &n, A, &n, &info, 1, 1);
    else if (j.nrhs >= 0)
        ((solve_routine *)function)("L", &n, &nrhs, A, &n, B, &n, &info, 1);
    else
        ((in_place_routine *)function)("L", &n, A, &n, &info, 1);
    EXPECT(info == 0);
    return wall_time() - start;
}

/* The distance from the host's result, in units of n eps. The matrices are well conditioned. */
static double residual(job j, const scalar *ours, const scalar *hosts)
{
    double difference = 0, size = 0;
    for (size_t i = j.nrhs > 0 ? (size_t)(j.n * j.n) : 0; i < entries(j); i++) {
        difference += magnitude(ours[i] - hosts[i]);
        size += magnitude(hosts[i]);
    }
    return difference / (size * (double)j.n * epsilon);
}

static measurement measure(const char *symbol, job j)
{
    void *dropin = dlsym(RTLD_DEFAULT, symbol), *host = host_routine(symbol);
    scalar *input = new_operands(j), *ours = new_operands(j), *hosts = new_operands(j);
    double with[ROUNDS], without[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        with[i] = seconds_for(dropin, j, input, ours);
        without[i] = seconds_for(host, j, input, hosts);
    }
    const measurement m = {j, median_ms(with, ROUNDS), median_ms(without, ROUNDS), residual(j, ours, hosts)};
    free(input);
    free(ours);
    free(hosts);
    return m;
}

static job job_for(const routine *r, int64_t n, int64_t nrhs)
{
    return (job){r->kind, PRECISION_LETTER[0], n, !r->solves ? -1 : nrhs == SQUARE ? n : nrhs};
}

/* The first order that goes to the GPU, or 0. */
static int64_t crossover(const routine *r, int64_t nrhs)
{
    for (int64_t n = SMALLEST_GPU_ORDER; n <= LARGEST_ORDER; n++)
        if (job_suits_gpu(job_for(r, n, nrhs)))
            return n;
    return 0;
}

static void sweep(const routine *r)
{
    static const int64_t widths[] = {SQUARE, 256, 1};
    static const double multiples[] = {0.5, 0.9, 1, 1.1, 1.4, 2};
    char symbol[32];
    snprintf(symbol, sizeof symbol, "%s%s_", PRECISION_LETTER, r->name);

    measurement worst = {.host_ms = 1};
    double largest_residual = 0;
    for (size_t w = 0; w < (r->solves ? sizeof widths / sizeof *widths : 1); w++) {
        const int64_t first = crossover(r, widths[w]);
        for (size_t i = 0; i < (first ? sizeof multiples / sizeof *multiples : 1); i++) {
            const int64_t n = (int64_t)(multiples[i] * (double)(first ? first : LARGEST_ORDER));
            const measurement m = measure(symbol, job_for(r, n, widths[w]));
            fprintf(stderr, "%% %s%s n=%ld nrhs=%ld %s %.3f ms, host %.3f ms, ratio %.2f\n", PRECISION_LETTER,
                    r->name, (long)n, (long)m.job.nrhs, job_suits_gpu(m.job) ? "gpu" : "cpu", m.ms, m.host_ms,
                    m.ms / m.host_ms);
            EXPECT(m.residual < 30);
            largest_residual = fmax(largest_residual, m.residual);
            if (m.ms / m.host_ms > worst.ms / worst.host_ms)
                worst = m;
        }
    }
    printf("dropin-warm-%s%s,%.6g,host LAPACK at n=%ld,%.6g,%.3g\n", PRECISION_LETTER, r->name, worst.ms,
           (long)worst.job.n, worst.host_ms, largest_residual);
}

/* Factors until the drop-in chooses to load the library, which without a GPU it never does. */
static bool warm_up(void)
{
    for (const double start = wall_time(); wall_time() - start < 5;) {
        measure(STRING(FORTRAN(potrf)), job_for(&routines[0], 3000, 0));
        if (dlopen("libbasalt.so.0", RTLD_LAZY | RTLD_NOLOAD))
            return true;
    }
    return false;
}

int main(void)
{
    EXPECT(warm_up());
    for (size_t i = 0; i < sizeof routines / sizeof *routines; i++)
        sweep(&routines[i]);
    return EXIT_SUCCESS;
}
