/* Copies from global to shared memory that run in the background. */
#ifndef BASALT_COPIES_CUH
#define BASALT_COPIES_CUH

#include "magmablas/arithmetic.cuh"

inline namespace KERNELS
{

DEVICE_INLINE unsigned shared_address(const void *p)
{
    return unsigned(__cvta_generic_to_shared(p));
}

/* Copies are committed in groups, and a thread waits
 * until no more than so many of its groups are pending. */
template <int BYTES>
DEVICE_INLINE void copy_async(void *to, const void *from)
{
    if constexpr (BYTES == 16)
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(shared_address(to)), "l"(from));
    else
        asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(shared_address(to)), "l"(from),
                     "n"(BYTES));
}

DEVICE_INLINE void commit_copies()
{
    asm volatile("cp.async.commit_group;");
}

template <int PENDING>
DEVICE_INLINE void wait_for_copies()
{
    asm volatile("cp.async.wait_group %0;" ::"n"(PENDING) : "memory");
}

/* A complex entry is aligned only as its parts are. */
DEVICE_INLINE void copy_entry_async(scalar *to, const scalar *from)
{
    for (int part = 0; part <= IS_COMPLEX; part++)
        copy_async<sizeof(real)>(reinterpret_cast<real *>(to) + part,
                                 reinterpret_cast<const real *>(from) + part);
}

/* The same, or else a zero, for which nothing is read. */
DEVICE_INLINE void copy_entry_or_zero_async(scalar *to, const scalar *from, bool wanted)
{
    for (int part = 0; part <= IS_COMPLEX; part++)
        asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::"r"(
                         shared_address(reinterpret_cast<real *>(to) + part)),
                     "l"(reinterpret_cast<const real *>(from) + part), "n"(sizeof(real)),
                     "r"(wanted ? int(sizeof(real)) : 0));
}

DEVICE_INLINE void finish_copies()
{
    commit_copies();
    wait_for_copies<0>();
    __syncthreads();
}

} // namespace KERNELS

#endif
