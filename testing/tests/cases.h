/* What the test cases share: settings, seeded choices, and assertions about a trial. */
#ifndef TESTING_CASES_H
#define TESTING_CASES_H

#include "check.h"

/* Every case starts with the device path forced, the other settings at their defaults, and the same seed. */
void reset_cases(void);
void use_settings(bool force, int nb, basalt_panel_t panel);

/* Forces the device path in blocks of nb, with the panels on a random side. */
void use_blocks(int nb);

/* A seeded choice from 0 to count - 1, and from an array. */
int pick(int count);
#define PICK(array) ((array)[pick(COUNT(array))])

/* LU, QR and bands have many rows over few algorithms, and many launches to a call, so on a GPU long loops
 * take a sample of their rows: one turn in `period`, or for large problems one or two forms of each
 * algorithm. Bands are sampled on every back end. Every other row always has its turn. */
bool is_sampled(const row *r);
bool has_turn(const row *r, int period);
bool takes_large_problems(const row *r);

/* The combinations of side, triangle, transposes, diagonal, batch layout and pinning that a row takes. */
int variant_count(const row *r);
problem variant(const row *r, problem p, int index);

/* A problem with all dimensions n and three right-hand sides, in a random variant and layout. A band has
 * random bandwidths, and is well conditioned at any of them. */
problem any_problem(const row *r, int n);

/* An assertion whose report is the tester's command for the trial. */
bool expect_of(const trial *t, bool holds, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* The result is right, by a tighter tolerance than the tester's. */
enum { TOLERANCE = 8 };
bool expect_right(trial *t, int info);

/* No entry of a band less the product of its factors is over 30 eps times the largest, times the entries in a
 * column. Rows that factor no band, and bands that would take long, are passed over. */
void expect_every_entry_right(const trial *t);

/* The last call took the device algorithm, if it was forced to. */
void expect_device_path(const trial *t);

/* Runs a row on a problem, and makes both those assertions. */
void expect_solves(const row *r, problem p);

/* The error is within ten times the host LAPACK's on the same input. */
void expect_as_accurate_as_lapack(const row *r, problem p);

/* The entries of the outputs other than integers, and how many are NaN or not finite. */
typedef struct {
    int64_t entries, nan, not_finite;
} census;
census count_outputs(trial *t);

/* Collects what is written to the stream stderr. The text lasts until the next capture. */
void capture_stderr(void);
const char *captured_stderr(void);

#endif
