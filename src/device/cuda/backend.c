#include "device/backend.h"

#include "core/log.h"
#include "core/settings.h"
#include "device/cuda/status.h"

#include <cuda.h>
#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>

int cuda_status(cudaError_t error)
{
    if (error == cudaSuccess)
        return 0;
    /* The program must not find our error in its own next check. */
    (void)cudaGetLastError();
    if (error == cudaErrorMemoryAllocation)
        return MAGMA_ERR_DEVICE_ALLOC;
    if (error == cudaErrorNoKernelImageForDevice)
        complain("this build has no kernels for this GPU: add its architecture to GPU_ARCHS");
    else if (settings()->log)
        complain("CUDA: %s", cudaGetErrorString(error));
    return error == cudaErrorInvalidValue || error == cudaErrorInvalidDevice ? MAGMA_ERR_ILLEGAL_VALUE
                                                                             : MAGMA_ERR_UNEXPECTED;
}

int cublas_status(cublasStatus_t status)
{
    if (status == CUBLAS_STATUS_SUCCESS)
        return 0;
    if (settings()->log)
        complain("cuBLAS: %s", cublasGetStatusString(status));
    return status == CUBLAS_STATUS_ALLOC_FAILED ? MAGMA_ERR_DEVICE_ALLOC : MAGMA_ERR_UNEXPECTED;
}

static int device_count(void)
{
    int count = 0;
    return cuda_status(cudaGetDeviceCount(&count)) == 0 ? count : 0;
}

static int current_device(int *device)
{
    return cuda_status(cudaGetDevice(device));
}

static int select_device(int device)
{
    return cuda_status(cudaSetDevice(device));
}

static int describe(int device, device_facts *facts)
{
    struct cudaDeviceProp properties;
    int fp64_slowdown = 0;
    int status = cuda_status(cudaGetDeviceProperties(&properties, device));
    if (status == 0)
        status = cuda_status(
            cudaDeviceGetAttribute(&fp64_slowdown, cudaDevAttrSingleToDoublePrecisionPerfRatio, device));
    if (status != 0)
        return status;
    *facts = (device_facts){.arch = 100 * properties.major + 10 * properties.minor,
                            .multiprocessors = properties.multiProcessorCount,
                            .shared_bytes = properties.sharedMemPerBlockOptin,
                            .fast_fp64 = fp64_slowdown <= 4,
                            .memory_bytes = properties.totalGlobalMem};
    snprintf(facts->name, sizeof facts->name, "%.95s", properties.name);
    return 0;
}

static int sync_device(void)
{
    return cuda_status(cudaDeviceSynchronize());
}

static size_t free_bytes(void)
{
    size_t available = 0, total = 0;
    return cuda_status(cudaMemGetInfo(&available, &total)) == 0 ? available : 0;
}

static int allocate(memory_kind kind, size_t bytes, void **memory)
{
    if (kind == MEMORY_DEVICE)
        return cuda_status(cudaMalloc(memory, bytes));
    return cuda_status(cudaHostAlloc(memory, bytes, cudaHostAllocPortable)) == 0 ? 0 : MAGMA_ERR_HOST_ALLOC;
}

static int release(memory_kind kind, void *memory)
{
    const int status = cuda_status(kind == MEMORY_DEVICE ? cudaFree(memory) : cudaFreeHost(memory));
    return status == MAGMA_ERR_ILLEGAL_VALUE ? MAGMA_ERR_INVALID_PTR : status;
}

/* The runtime's query would start CUDA, which a small call on host arrays must not pay for. The driver's
 * merely fails until something has started it, and until then there is no device memory. */
static __typeof__(cuPointerGetAttributes) *query_pointer;

void *driver_function(const char *name)
{
    void *library = dlopen("libcuda.so.1", RTLD_LAZY);
    return library ? dlsym(library, name) : NULL;
}

static void find_pointer_query(void)
{
    *(void **)&query_pointer = driver_function("cuPointerGetAttributes");
}

static memory_place locate(const void *address)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_pointer_query);

    unsigned type = 0, managed = 0;
    memory_place place = {.kind = MEMORY_PAGEABLE};
    CUpointer_attribute wanted[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                    CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, CU_POINTER_ATTRIBUTE_BUFFER_ID};
    void *answers[] = {&type, &managed, &place.device, &place.allocation};
    if (query_pointer && query_pointer(4, wanted, answers, (CUdeviceptr)address) == CUDA_SUCCESS && type != 0)
        place.kind = managed ? MEMORY_MANAGED : type == CU_MEMORYTYPE_HOST ? MEMORY_PINNED : MEMORY_DEVICE;
    return place;
}

static int create_stream(stream_kind kind, void **stream)
{
    /* CUDA clamps a priority to the device's range. */
    const int priority = kind == STREAM_URGENT ? -100 : 0;
    const unsigned flags = kind == STREAM_PUBLIC ? cudaStreamDefault : cudaStreamNonBlocking;
    return cuda_status(cudaStreamCreateWithPriority((cudaStream_t *)stream, flags, priority));
}

static int destroy_stream(void *stream)
{
    return cuda_status(cudaStreamDestroy(stream));
}

static int sync_stream(void *stream)
{
    return cuda_status(cudaStreamSynchronize(stream));
}

static bool is_capturing(void *stream)
{
    enum cudaStreamCaptureStatus capture = cudaStreamCaptureStatusNone;
    return cuda_status(cudaStreamIsCapturing(stream, &capture)) != 0 ||
           capture != cudaStreamCaptureStatusNone;
}

static int create_event(bool timed, void **event)
{
    return cuda_status(
        cudaEventCreateWithFlags((cudaEvent_t *)event, timed ? cudaEventDefault : cudaEventDisableTiming));
}

static int destroy_event(void *event)
{
    return cuda_status(cudaEventDestroy(event));
}

static int record(void *event, void *stream)
{
    return cuda_status(cudaEventRecord(event, stream));
}

static int await(void *stream, void *event)
{
    return cuda_status(cudaStreamWaitEvent(stream, event, 0));
}

static int sync_event(void *event)
{
    return cuda_status(cudaEventSynchronize(event));
}

static int query_event(void *event)
{
    const cudaError_t error = cudaEventQuery(event);
    return error == cudaErrorNotReady ? 1 : cuda_status(error);
}

static int destroy_cublas(void *handle)
{
    return cublas_status(cublasDestroy(handle));
}

static int create_cublas(void *stream, void **handle)
{
    if (*handle)
        return cublas_status(cublasSetStream(*handle, stream));
    cublasHandle_t fresh = NULL;
    int status = cublas_status(cublasCreate(&fresh));
    if (status == 0 && (status = cublas_status(cublasSetStream(fresh, stream))) != 0)
        destroy_cublas(fresh);
    *handle = status == 0 ? fresh : NULL;
    return status;
}

static int copy(void *stream, rectangle_copy c)
{
    if (c.to_pitch == c.line_bytes && c.from_pitch == c.line_bytes)
        c = (rectangle_copy){c.to, 0, c.from, 0, c.line_bytes * c.lines, 1};
    if (c.lines > 1 && c.to_pitch <= INT_MAX && c.from_pitch <= INT_MAX)
        return cuda_status(cudaMemcpy2DAsync(c.to, c.to_pitch, c.from, c.from_pitch, c.line_bytes, c.lines,
                                             cudaMemcpyDefault, stream));
    int status = 0;
    for (size_t i = 0; i < c.lines && status == 0; i++)
        status = cuda_status(cudaMemcpyAsync((char *)c.to + i * c.to_pitch,
                                             (const char *)c.from + i * c.from_pitch, c.line_bytes,
                                             cudaMemcpyDefault, stream));
    return status;
}

static int clear(void *stream, void *memory, size_t bytes)
{
    return cuda_status(cudaMemsetAsync(memory, 0, bytes, stream));
}

static int launch(const launch_site *site, kernel_call call)
{
    return call.gpu(call.arguments, site);
}

const char *start_cuda(int device)
{
    int count = 0, major = 0;
    cudaError_t error = cudaGetDeviceCount(&count);
    if (error == cudaErrorInsufficientDriver)
        return "no NVIDIA driver, or one too old";
    if (error == cudaSuccess && device < 0)
        error = cudaGetDevice(&device);
    if (error == cudaSuccess)
        error = cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
    if (error == cudaSuccess)
        error = cudaInitDevice(device, 0, 0);
    if (cuda_status(error) != 0)
        return cudaGetErrorString(error);
    return major >= 8 ? NULL : "the GPU is older than Ampere";
}

const backend cuda_backend = {
    .name = "cuda",
    .device_count = device_count,
    .current_device = current_device,
    .select_device = select_device,
    .describe = describe,
    .sync_device = sync_device,
    .free_bytes = free_bytes,
    .allocate = allocate,
    .release = release,
    .locate = locate,
    .create_stream = create_stream,
    .destroy_stream = destroy_stream,
    .sync_stream = sync_stream,
    .is_capturing = is_capturing,
    .create_event = create_event,
    .destroy_event = destroy_event,
    .record = record,
    .await = await,
    .sync_event = sync_event,
    .query_event = query_event,
    .create_cublas = create_cublas,
    .destroy_cublas = destroy_cublas,
    .copy = copy,
    .clear = clear,
    .launch = launch,
};
