/* Sums over the lanes of a warp, in a fixed order. */
#ifndef BASALT_LANE_SUMS_CUH
#define BASALT_LANE_SUMS_CUH

#include "magmablas/arithmetic.cuh"

inline namespace KERNELS
{

template <class T>
DEVICE_INLINE T from_partner(T x, int distance)
{
    return __shfl_xor_sync(WHOLE_WARP, x, distance);
}

#if IS_COMPLEX
DEVICE_INLINE wide from_partner(wide x, int distance)
{
    return {from_partner(x.re, distance), from_partner(x.im, distance)};
}
#endif

/* Each run of so many lanes, a power of two, gets its sum. A whole warp must call it. */
template <class T>
DEVICE_INLINE T sum_over(int lanes, T x)
{
    for (int distance = lanes / 2; distance > 0; distance /= 2)
        x = x + from_partner(x, distance);
    return x;
}

} // namespace KERNELS

#endif
