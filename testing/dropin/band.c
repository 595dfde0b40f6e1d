/* Calls every band routine of the drop-in with every option and LAPACK's least ldab, and checks the results
 * by plain loops. It is built with both widths of integer. */
#include "testing/dropin/rectangles.h"
#include "testing/dropin/xerbla.h"

enum { UNTOUCHED = -7, NRHS = 3, WIDEST = LONG + 1, BAD_COLUMN = 12 };
static const integer n = LONG, nrhs = NRHS;
static integer info;

typedef struct {
    integer m, n, below, above, ld;
    scalar entries[(3 * WIDEST + 1) * LONG];
} band;

static scalar *entry(band *AB, int i, int j)
{
    const bool stored = i - j <= AB->below && j - i <= AB->above;
    return stored ? &AB->entries[AB->above + i - j + j * AB->ld] : NULL;
}

/* These diagonals of A, under `spare` rows of rubbish. */
static band packed(matrix A, integer below, integer above, integer spare)
{
    band AB = {A.m, A.n, below, spare + above, spare + above + 1 + below, {0}};
    for (int j = 0; j < A.n; j++)
        for (int i = 0; i < A.m; i++)
            if (entry(&AB, i, j))
                *entry(&AB, i, j) = j - i <= above ? A.column[j][i] : UNTOUCHED;
    return AB;
}

static band packed_triangle(const char *uplo, matrix A, integer kd)
{
    return *uplo == 'L' ? packed(A, kd, 0, 0) : packed(A, 0, kd, 0);
}

static matrix unpacked(band AB)
{
    matrix A = {.m = AB.m, .n = AB.n};
    for (int j = 0; j < A.n; j++)
        for (int i = 0; i < A.m; i++)
            A.column[j][i] = entry(&AB, i, j) ? *entry(&AB, i, j) : 0;
    return A;
}

static matrix banded(matrix A, integer below, integer above)
{
    return unpacked(packed(A, below, above, 0));
}

static void check_tbtrs(const char *uplo, const char *trans, const char *diag, integer kd, band F)
{
    const matrix B = random_matrix(n, nrhs);
    matrix T = unpacked(F), X = B;
    for (int i = 0; i < n && *diag == 'U'; i++)
        T.column[i][i] = 1;
    FORTRAN(tbtrs)
    (uplo, trans, diag, &n, &kd, &nrhs, F.entries, &F.ld, *X.column, &ld, fresh(&info), 1, 1, 1);
    EXPECT(info == 0 && product_is(apply(trans, T), X, B));

    X = B, *entry(&F, BAD_COLUMN, BAD_COLUMN) = 0;
    FORTRAN(tbtrs)
    (uplo, trans, diag, &n, &kd, &nrhs, F.entries, &F.ld, *X.column, &ld, fresh(&info), 1, 1, 1);
    EXPECT(*diag == 'U' ? info == 0 : info == BAD_COLUMN + 1 && norm(difference(X, B)) == 0);
}

static void check_definite(const char *uplo, integer kd)
{
    const matrix B = random_matrix(n, nrhs);
    matrix A = identity(n), X = B;
    for (int j = 0; j < n; j++)
        for (int i = 0; i < n; i++)
            A.column[j][i] = test_entry(i, j, n);
    A = banded(A, kd, kd);

    band F = packed_triangle(uplo, A, kd);
    FORTRAN(pbtrf)(uplo, &n, &kd, F.entries, &F.ld, fresh(&info), 1);
    const matrix L = apply(*uplo == 'L' ? "N" : "C", unpacked(F));
    EXPECT(info == 0 && product_is(L, apply("C", L), A));
    FORTRAN(pbtrs)(uplo, &n, &kd, &nrhs, F.entries, &F.ld, *X.column, &ld, fresh(&info), 1);
    EXPECT(info == 0 && product_is(A, X, B));
    for (const char *trans = "NTC"; *trans; trans++) {
        check_tbtrs(uplo, trans, "N", kd, F);
        check_tbtrs(uplo, trans, "U", kd, F);
    }

    F = packed_triangle(uplo, A, kd), X = B;
    FORTRAN(pbsv)(uplo, &n, &kd, &nrhs, F.entries, &F.ld, *X.column, &ld, fresh(&info), 1);
    EXPECT(info == 0 && product_is(A, X, B));

    A.column[BAD_COLUMN][BAD_COLUMN] = -1;
    F = packed_triangle(uplo, A, kd), X = B;
    FORTRAN(pbsv)(uplo, &n, &kd, &nrhs, F.entries, &F.ld, *X.column, &ld, fresh(&info), 1);
    EXPECT(info == BAD_COLUMN + 1 && norm(difference(X, B)) == 0);
}

/* Undoes the steps of the elimination, last first. Later interchanges have not moved the multipliers. */
static matrix multiplied_out(matrix F, const integer *ipiv, integer steps)
{
    matrix A = upper(F);
    for (integer k = steps - 1; k >= 0; k--) {
        for (int j = 0; j < A.n; j++)
            for (integer i = k + 1; i < A.m; i++)
                A.column[j][i] += F.column[k][i] * A.column[j][k];
        swap_rows(&A, k, ipiv[k] - 1);
    }
    return A;
}

static void check_gbtrf(integer rows, integer columns, integer kl, integer ku)
{
    const matrix A = banded(random_matrix(rows, columns), kl, ku);
    const integer steps = rows < columns ? rows : columns;
    band F = packed(A, kl, ku, kl);
    integer ipiv[LONG + 1];
    for (int i = 0; i <= LONG; i++)
        ipiv[i] = UNTOUCHED;
    FORTRAN(gbtrf)(&rows, &columns, &kl, &ku, F.entries, &F.ld, ipiv, fresh(&info));
    EXPECT(info == 0 && ipiv[steps] == UNTOUCHED);
    for (int i = 0; i < steps; i++)
        EXPECT(ipiv[i] > i && ipiv[i] <= i + 1 + kl && ipiv[i] <= rows);
    EXPECT(norm(difference(multiplied_out(unpacked(F), ipiv, steps), A)) <= 30 * epsilon * norm(A));
}

static void check_general(integer kl, integer ku)
{
    const matrix B = random_matrix(n, nrhs);
    matrix A = banded(random_matrix(n, n), kl, ku), X = B;
    band F = packed(A, kl, ku, kl);
    integer ipiv[LONG];
    FORTRAN(gbsv)(&n, &kl, &ku, &nrhs, F.entries, &F.ld, ipiv, *X.column, &ld, fresh(&info));
    EXPECT(info == 0 && product_is(A, X, B));
    for (const char *trans = "NTC"; *trans; trans++) {
        X = B;
        FORTRAN(gbtrs)(trans, &n, &kl, &ku, &nrhs, F.entries, &F.ld, ipiv, *X.column, &ld, fresh(&info), 1);
        EXPECT(info == 0 && product_is(apply(trans, A), X, B));
    }

    for (int i = 0; i < n; i++)
        A.column[BAD_COLUMN][i] = 0;
    F = packed(A, kl, ku, kl), X = B, ipiv[LONG - 1] = UNTOUCHED;
    FORTRAN(gbsv)(&n, &kl, &ku, &nrhs, F.entries, &F.ld, ipiv, *X.column, &ld, fresh(&info));
    EXPECT(info == BAD_COLUMN + 1 && ipiv[LONG - 1] == LONG && norm(difference(X, B)) == 0);
}

#define EXPECT_REFUSED(position, call)                                                                       \
    do {                                                                                                     \
        reported = 0;                                                                                        \
        call;                                                                                                \
        EXPECT(info == -(position) && reported == (position));                                               \
    } while (0)

/* Each ldab is one too few. */
static void check_refusals(void)
{
    const integer k = 2, negative = -1, ldab = 3 * k;
    scalar *none = NULL;
    EXPECT_REFUSED(3, FORTRAN(pbtrf)("L", &n, &negative, none, &ld, &info, 1));
    EXPECT_REFUSED(5, FORTRAN(pbtrf)("L", &n, &k, none, &k, &info, 1));
    EXPECT_REFUSED(6, FORTRAN(pbtrs)("L", &n, &k, &nrhs, none, &k, none, &ld, &info, 1));
    EXPECT_REFUSED(6, FORTRAN(pbsv)("U", &n, &k, &nrhs, none, &k, none, &ld, &info, 1));
    EXPECT_REFUSED(8, FORTRAN(tbtrs)("U", "N", "N", &n, &k, &nrhs, none, &k, none, &ld, &info, 1, 1, 1));
    EXPECT_REFUSED(4, FORTRAN(gbtrf)(&n, &n, &k, &negative, none, &ld, NULL, &info));
    EXPECT_REFUSED(6, FORTRAN(gbtrf)(&n, &n, &k, &k, none, &ldab, NULL, &info));
    EXPECT_REFUSED(7, FORTRAN(gbtrs)("N", &n, &k, &k, &nrhs, none, &ldab, NULL, none, &ld, &info, 1));
    EXPECT_REFUSED(6, FORTRAN(gbsv)(&n, &k, &k, &nrhs, none, &ldab, NULL, none, &ld, &info));
}

int main(void)
{
    const integer widths[][2] = {{0, 2}, {2, 0}, {3, 5}, {10, 4}, {WIDEST, WIDEST}};
    for (int i = 0; i < 5; i++) {
        const integer kl = widths[i][0], ku = widths[i][1];
        check_definite("L", kl);
        check_definite("U", kl);
        check_gbtrf(LONG, SHORT, kl, ku);
        check_gbtrf(SHORT, LONG, kl, ku);
        check_general(kl, ku);
    }
    check_refusals();
    return EXIT_SUCCESS;
}
