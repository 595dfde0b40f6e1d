/* Triangular solves. Every case becomes X T^T = alpha B with a lower T. */
#include "magmablas/dataflow.cuh"
#include "magmablas/small_trsm.cuh"
#include "magmablas/trsv.cuh"

inline namespace KERNELS
{

operand with_columns_reversed(operand A)
{
    A.data = A.at(0, A.cols - 1);
    A.column_step = -A.column_step;
    return A;
}

operand with_rows_reversed(operand A)
{
    A.data = A.at(A.rows - 1, 0);
    A.row_step = -A.row_step;
    return A;
}

} // namespace KERNELS

int tile_trsm(const void *arguments, const launch_site *site)
{
    const auto &a = *static_cast<const sided_args *>(arguments);
    const bool left = a.side == MagmaLeft;
    operand X = as_operand(left ? transpose(a.B) : a.B), T = as_operand(left ? a.A : transpose(a.A));
    if ((a.uplo == MagmaLower) != left) {
        X = with_columns_reversed(X);
        T = with_rows_reversed(with_columns_reversed(T));
    }

    if (a.diag == MagmaUnit && suits_small_trsm(X, site))
        return launch_small_trsm({X, T, a.alpha}, site);
    if (X.rows <= FEW_ROWS)
        return launch_trsv({X, T, a.alpha, a.diag == MagmaUnit, nullptr}, site);

    /* The rows are independent, so more of them than there are counters for go in several launches. */
    constexpr int64_t MOST_ROWS = int64_t(MOST_TILE_ROWS) * small_tile::SIZE;
    int status = 0;
    for (int64_t top = 0; top < X.rows && status == 0; top += MOST_ROWS) {
        dataflow p = {X.from(int(top), 0), T, a.alpha, a.diag == MagmaUnit, nullptr, 0, nullptr};
        p.X.rows = int(smaller(p.X.rows, MOST_ROWS));
        status = launch_dataflow<false>(p, site);
    }
    return status;
}
