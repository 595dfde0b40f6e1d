/* Starting kernels. */
#ifndef BASALT_LAUNCH_CUH
#define BASALT_LAUNCH_CUH

#include "blas/kernels.h"
#include "device/cuda/status.h"
#include "magmablas/arithmetic.cuh"

inline namespace KERNELS
{

/* Every kernel takes its arguments as one struct, and the site's guard. */
template <class Arguments>
int launch(void (*kernel)(Arguments, const int *), dim3 grid, dim3 block, size_t shared_bytes,
           const launch_site *site, Arguments arguments)
{
    const void *function = reinterpret_cast<const void *>(kernel);
    const int *guard = site->guard;
    void *parameters[] = {&arguments, &guard};
    cudaError_t error = cudaSuccess;
    if (shared_bytes > 0)
        error =
            cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize, int(shared_bytes));
    if (error == cudaSuccess)
        error = cudaLaunchKernel(function, grid, block, parameters, shared_bytes, cudaStream_t(site->stream));
    return cuda_status(error);
}

/* The same for a kernel whose blocks wait for each other: it starts only when there is room for all. Its
 * allowance of shared memory is always the most, since another thread may be launching it with a different
 * need. */
template <class Arguments>
int launch_together(void (*kernel)(Arguments, const int *), dim3 grid, dim3 block, size_t shared_bytes,
                    bool as_cluster, const launch_site *site, Arguments arguments)
{
    const void *function = reinterpret_cast<const void *>(kernel);
    const int *guard = site->guard;
    void *parameters[] = {&arguments, &guard};
    cudaError_t error = cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                             int(site->facts->shared_bytes));
    cudaLaunchAttribute togetherness = {
        as_cluster ? cudaLaunchAttributeClusterDimension : cudaLaunchAttributeCooperative, {}, {}};
    if (as_cluster)
        togetherness.val.clusterDim = {grid.x, 1, 1};
    else
        togetherness.val.cooperative = !getenv("K_PLAIN");
    const cudaLaunchConfig_t config = {grid,          block, shared_bytes, cudaStream_t(site->stream),
                                       &togetherness, 1};
    if (error == cudaSuccess && as_cluster)
        error = cudaFuncSetAttribute(function, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
    if (error == cudaSuccess)
        error = cudaLaunchKernelExC(&config, function, parameters);
    return cuda_status(error);
}

inline int clear_scratch(const launch_site *site, size_t bytes)
{
    return cuda_status(cudaMemsetAsync(site->scratch, 0, bytes, cudaStream_t(site->stream)));
}

/* The word may change at any moment, so the block's threads agree on one reading. */
DEVICE_INLINE bool is_called_off(const int *guard)
{
    return guard && __syncthreads_or(threadIdx.x == 0 && __ldcg(guard) != 0);
}

/* The block's dynamic shared memory, as one object. */
template <class Layout>
DEVICE_INLINE Layout &shared_memory()
{
    extern __shared__ __align__(1024) char dynamic_bytes[];
    return *reinterpret_cast<Layout *>(dynamic_bytes);
}

} // namespace KERNELS

#endif
