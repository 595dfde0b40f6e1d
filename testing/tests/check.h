/* The tests' framework. A suite is one CTest test for each back end that it runs on. */
#ifndef TESTING_CHECK_H
#define TESTING_CHECK_H

#include "testing/harness/trial.h"

enum {
    ON_SIM = 1,
    ON_HOST = 2,
    ON_GPU = 4,
    EACH_PRECISION = 8, /* CTest runs it as four processes */
    ALONE = 16,         /* it needs the whole GPU */
    LABEL_HUGE = 32,
    LABEL_SANITIZER = 64,
    BRIEF = 128 /* on a GPU, CTest takes it for hung after a minute */
};

typedef struct {
    const char *name;
    void (*run)(void);
    const char *family; /* of its rows, if it names them and does not go through FOR_ROWS */
} test_case;

#define CASE(function) CASE_OF(NULL, function)
#define CASE_OF(family, function)                                                                            \
    {                                                                                                        \
#function, function, family                                                                          \
    }

void add_suite(const char *name, unsigned traits, const test_case *cases, int count);

/* Records one assertion, and returns whether it holds. A case that makes none fails, unless it skips. */
bool expect(bool holds, const char *format, ...) __attribute__((format(printf, 2, 3)));
#define EXPECT(condition) expect(condition, "%s:%d: %s", __FILE__, __LINE__, #condition)
void skip(const char *why);

/* The back end that was asked for. Asking does not start it. */
bool on_gpu(void);
bool on_sim(void);

/* Either of them: device memory is then apart from the host's. */
bool has_device(void);

/* The row after `previous`, or the first after NULL, with one of these forms and the precision and family
 * under test. `names` lists routines or families, as in "potrf posv", or is NULL for all but the sparse
 * ones, which do not follow LAPACK's conventions. */
const row *next_row(const row *previous, const char *names, unsigned forms);
const row *first_row_under_test(void);
#define FOR_ROWS(r, names, forms)                                                                            \
    for (const row *r = next_row(NULL, names, forms); r; r = next_row(r, names, forms))

enum {
    SOLVER_FORMS = LAPACK_FORMS | FORM_NATIVE | FORM_BATCHED,
    QUEUED_FORMS = FORM_ASYNC | FORM_BATCHED | FORM_MANY | BLAS_FORMS,
    CAPTURED_FORMS = FORM_ASYNC | FORM_BATCHED | FORM_MANY | FORM_KERNEL,
    ALL_FORMS = SOLVER_FORMS | BLAS_FORMS
};

#endif
