/* The check of a factorization's seams: a thread multiplies out one entry. */
#include "magmablas/band/runs.cuh"

inline namespace KERNELS
{

/* A warp has a few rows of a few columns, which is kind to the cache whichever way the band is stored. */
constexpr int PATCH_COLUMNS = 8, PATCH_ROWS = 32;

struct seam_job {
    factor_job factors;
    bool is_last;
    int reach, patches_down, patches;
};

/* Follows row i through the eliminations that reach column k. The error is measured against the sizes of its
 * own terms, so a small row or column hides nothing. */
template <bool LU>
DEVICE_INLINE bool comes_back(const seam_job &job, int i, int k)
{
    const band_operand &A = job.factors.A, &F = job.factors.F;
    wide a = A.has(i, k) ? widen(*A.at(i, k)) : wide{}, sum = {};
    a = !LU && i == k ? from_real(real_part(a)) : a;
    double size = size_of(a), largest_l = 0, largest_u = 0, in_column = 0;
#pragma unroll 4
    for (int j = max((LU ? k : i) - job.reach, 0); j <= k && j <= i; j++) {
        if (LU) {
            const int pivot = job.factors.pivots[j] - 1;
            i = interchanged(i, j, pivot);
        }
        const wide u = LU ? widen(*F.at(j, k)) : conjugate(widen(*F.at(k, j)));
        const wide l = LU && i == j ? from_real(1) : F.has(i, j) ? widen(*F.at(i, j)) : wide{};
        if (i == k && j == k) {
            const wide pivot = LU ? a - sum : from_real(sqrt(real_part(a - sum)));
            if (misses_exact_pivot(size_of(pivot - u), size_of(pivot), size))
                return false;
        }
        sum = multiply_add(l, u, sum);
        size = fma(size_of(l), size_of(u), size);
        largest_l = i > j ? fmax(largest_l, size_of(l)) : largest_l;
        largest_u = i > j ? fmax(largest_u, size_of(u)) : largest_u;
    }
    for (int j = max(k - F.above, 0); LU && j <= k; j++)
        in_column = fmax(in_column, size_of(widen(*F.at(j, k))));
    size += largest_l * largest_u;
    return LU ? is_negligible_in_lu(size_of(a - sum), size, in_column, F.below)
              : is_negligible_in_cholesky(size_of(a - sum), size, F.below);
}

template <bool LU>
__global__ void __launch_bounds__(PATCH_COLUMNS *PATCH_ROWS)
    seams_kernel(const __grid_constant__ seam_job job, const int *guard)
{
    const runs &all = job.factors.all;
    const band_operand &F = job.factors.F;
    const int s = int(blockIdx.y);
    if (is_called_off(guard) || !is_needed(&all))
        return;
    const int seam = run_at(&all, s).end;
    if (seam == 0 || seam >= all.end - all.seams->left)
        return;

    /* In Cholesky, the rows out of reach of the seam have no term from before it. */
    const int end = seam + min(job.reach, int(all.end) - seam), bottom = LU ? F.rows : seam + job.reach;
    for (int patch = int(blockIdx.x); patch < job.patches && __ldcg(&all.seams->stamps[s]) < all.pass;
         patch += int(gridDim.x)) {
        const int left = seam + patch / job.patches_down * PATCH_COLUMNS,
                  k = left + int(threadIdx.x % PATCH_COLUMNS);
        const int i =
            left - F.above + patch % job.patches_down * PATCH_ROWS + int(threadIdx.x / PATCH_COLUMNS);
        if (k >= end || i < 0 || i >= bottom || !F.has(i, k) || comes_back<LU>(job, i, k))
            continue;
        all.seams->stamps[s] = all.seams->latest = all.pass;
        if (job.is_last)
            job.factors.leave_from(seam);
    }
}

} // namespace KERNELS

int gpu_check_seams(const void *arguments, const launch_site *site)
{
    const auto &a = *static_cast<const check_seams_args *>(arguments);
    const factor_runs_args &f = a.factors;
    const int reach = int(reach_of(f.F, f.pivots)),
              down = int(ceil_div(height_of(f.F) + PATCH_COLUMNS - 1, PATCH_ROWS));
    const seam_job job = {as_job(f, 0, site), a.is_last, reach, down,
                          down * int(ceil_div(reach, PATCH_COLUMNS))};
    const int64_t across = larger(smaller(job.patches, ceil_div(16 * int64_t(site->width), f.runs.count)), 1);
    return launch(f.pivots ? seams_kernel<true> : seams_kernel<false>,
                  dim3(unsigned(across), unsigned(f.runs.count)), PATCH_COLUMNS * PATCH_ROWS, 0, site, job);
}
