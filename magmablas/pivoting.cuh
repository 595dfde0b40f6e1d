/* Partial pivoting: the choice of a row, and the multipliers under it. */
#ifndef BASALT_PIVOTING_CUH
#define BASALT_PIVOTING_CUH

#include "magmablas/substitution.cuh"

inline namespace KERNELS
{

/* Keys are ordered as magnitudes are, with 0 for no row at all. As in LAPACK, a NaN beats all others on the
 * diagonal, and none below it. */
struct candidate {
    uint64_t key = 0;
    int index = INT32_MAX;

    static DEVICE_INLINE uint64_t key_of(wide x, bool on_diagonal)
    {
        const double size = size_of(x);
        return size >= 0 || on_diagonal ? (uint64_t(__double_as_longlong(size)) & INT64_MAX) + 1 : 0;
    }

    /* Of equal keys, the one that came first stays. */
    DEVICE_INLINE void consider(uint64_t its_key, int its_index)
    {
        if (its_key > key)
            *this = {its_key, its_index};
    }

    /* The first of the warp's largest. */
    DEVICE_INLINE candidate best_of_warp() const
    {
        const unsigned high = __reduce_max_sync(WHOLE_WARP, unsigned(key >> 32));
        const unsigned low = __reduce_max_sync(WHOLE_WARP, key >> 32 == high ? unsigned(key) : 0);
        const uint64_t largest = uint64_t(high) << 32 | low;
        return {largest, __reduce_min_sync(WHOLE_WARP, key == largest ? index : INT32_MAX)};
    }

    /* A mask with the lane that holds it, if the indices differ. The keys' upper halves nearly always decide.
     */
    DEVICE_INLINE unsigned best_lanes() const
    {
        const unsigned lanes =
            __ballot_sync(WHOLE_WARP, key >> 32 == __reduce_max_sync(WHOLE_WARP, unsigned(key >> 32)));
        return (lanes & (lanes - 1)) == 0 ? lanes : __ballot_sync(WHOLE_WARP, index == best_of_warp().index);
    }
};

/* As in LAPACK, the column under a zero pivot stays as it is. */
DEVICE_INLINE wide multiplier(wide x, wide pivot, wide quick_inverse)
{
    const wide quick = quotient(x, pivot, quick_inverse);
    return has_safe_reciprocal(pivot) ? quick : equals(pivot, 0) ? x : x / pivot;
}

} // namespace KERNELS

#endif
