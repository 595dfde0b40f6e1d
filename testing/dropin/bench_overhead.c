/* What the drop-in adds to a small call and to a program's start: each row's ms less its peer_ms. The two
 * are measured in turn, so that drift in the machine's speed affects both. */
#include "testing/dropin/lapack.h"
#include "testing/dropin/measure.h"

#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 201, CALLS = 2000 };

/* Returns the error in the factor, which is exact in floating point. */
static double small_call(in_place_routine *potrf)
{
    const integer n = 2;
    integer info;
    scalar A[] = {4, 2, 2, 10};
    potrf("L", &n, A, &n, &info, 1);
    return abs(info) + magnitude(A[0] - 2) + magnitude(A[1] - 1) + magnitude(A[3] - 3);
}

static double seconds_per_call(in_place_routine *potrf, double *error)
{
    const double start = wall_time();
    for (int i = 0; i < CALLS; i++)
        *error += small_call(potrf);
    return (wall_time() - start) / CALLS;
}

/* This program again, from exec to exit, making one small call. */
static double seconds_per_run(double *error)
{
    char *arguments[] = {"bench_overhead", "--one-call", NULL};
    pid_t child;
    int status;
    const double start = wall_time();
    EXPECT(posix_spawn(&child, "/proc/self/exe", NULL, NULL, arguments, environ) == 0);
    EXPECT(waitpid(child, &status, 0) == child);
    *error += status != 0;
    return wall_time() - start;
}

static void report(const char *id, double *with, double *without, double error)
{
    EXPECT(error == 0);
    printf("%s,%.6g,host LAPACK,%.6g,%g\n", id, median_ms(with, ROUNDS), median_ms(without, ROUNDS), error);
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--one-call") == 0)
        return small_call(FORTRAN(potrf)) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;

    in_place_routine *host = (in_place_routine *)host_routine(STRING(FORTRAN(potrf)));
    double with[ROUNDS], without[ROUNDS], error = 0;
    for (int i = 0; i < ROUNDS; i++) {
        with[i] = seconds_per_call(FORTRAN(potrf), &error);
        without[i] = seconds_per_call(host, &error);
    }
    report("dropin-small-call", with, without, error);

    char preload[4096];
    snprintf(preload, sizeof preload, "%s", getenv("LD_PRELOAD"));
    for (int i = 0; i < ROUNDS; i++) {
        setenv("LD_PRELOAD", preload, true);
        with[i] = seconds_per_run(&error);
        unsetenv("LD_PRELOAD");
        without[i] = seconds_per_run(&error);
    }
    report("dropin-startup", with, without, error);
    return EXIT_SUCCESS;
}
