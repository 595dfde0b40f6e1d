/* Launching the kernels of a method that may not be needed, and may fail. */
#ifndef BASALT_ATTEMPTS_CUH
#define BASALT_ATTEMPTS_CUH

#include "magmablas/launch.cuh"
#include "tridiagonal/kernels.h"

inline namespace KERNELS
{

DEVICE_INLINE bool is_wanted(const attempt &how)
{
    return !how.only_if || *how.only_if != 0;
}

/* Whether the method is wanted and has not failed so far. The block's threads agree. */
DEVICE_INLINE bool goes_on(const attempt &how, const int *guard = nullptr)
{
    return is_wanted(how) &&
           !__syncthreads_or(threadIdx.x == 0 && (__ldcg(how.failed) != 0 || (guard && *guard != 0)));
}

/* A method that is probably not wanted gets no more blocks than run at once, since each would start only to
 * stop. So blocks loop over their tasks. */
inline unsigned blocks_for(int64_t tasks, const attempt &how, const launch_site *site)
{
    return unsigned(smaller(tasks, how.only_if ? int64_t(8) * site->width : INT32_MAX));
}

/* Calls visit(task) for this block's tasks, for as long as the method goes on. */
template <class Visit>
DEVICE_INLINE void for_each_task(int64_t tasks, const attempt &how, const int *guard, Visit visit)
{
    for (int64_t task = blockIdx.x; task < tasks && goes_on(how, guard); task += gridDim.x)
        visit(int(task));
}

/* Launches one kernel after another, up to the first error. */
class launcher
{
    const launch_site *site;

  public:
    int status = 0;

    explicit launcher(const launch_site *where) : site(where)
    {
    }

    template <class Arguments>
    void operator()(void (*kernel)(Arguments, const int *), dim3 grid, int threads, size_t shared_bytes,
                    const Arguments &arguments)
    {
        if (status == 0)
            status = launch(kernel, grid, threads, shared_bytes, site, arguments);
    }
};

} // namespace KERNELS

#endif
