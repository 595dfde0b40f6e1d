/* CUDA's and cuBLAS's results as MAGMA's error codes. */
#ifndef BASALT_CUDA_STATUS_H
#define BASALT_CUDA_STATUS_H

#include <cublas_v2.h>
#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

int cuda_status(cudaError_t error);
int cublas_status(cublasStatus_t status);

#ifdef __cplusplus
}
#endif

#endif
