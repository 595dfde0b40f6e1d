/* Heat carried round a periodic square by a wind that turns. Each implicit time step assembles its matrix and
 * right-hand side on the GPU, and Basalt solves on those very arrays, in the program's own stream. */
#include "cuda_check.h"
#include "example.h"

constexpr int side = 256, n = side * side, stencil = 5, steps = 5, threads = 128;
constexpr double pi = 3.14159265358979323846, diffusion = 2, wind = 3;

/* The heat source is chosen so that the solution is this travelling wave. */
__host__ __device__ static double exact(int point, int step)
{
    const int x = point % side, y = point / side;
    return sin(2 * pi * (x - 3 * step) / side) * cos(2 * pi * y / side);
}

/* A row holds its point, then those to the west, east, south and north. It need not be sorted. */
__global__ static void set_up(int *row_starts, int *columns, double *u)
{
    const int point = blockIdx.x * threads + threadIdx.x, x = point % side, y = point / side;
    const int row[stencil] = {point, y * side + (x + side - 1) % side, y * side + (x + 1) % side,
                              (point + n - side) % n, (point + side) % n};
    for (int k = 0; k < stencil; k++)
        columns[stencil * point + k] = row[k];
    if (point == 0)
        row_starts[0] = 0;
    row_starts[point + 1] = stencil * (point + 1);
    u[point] = exact(point, 0);
}

__global__ static void assemble(int step, const int *columns, const double *u, double *values, double *b)
{
    const int point = blockIdx.x * threads + threadIdx.x;
    const double east = wind * cospi(0.25 * step) / 2, north = wind * sinpi(0.25 * step) / 2;
    const double row[stencil] = {1 + 4 * diffusion, -diffusion - east, -diffusion + east, -diffusion - north,
                                 -diffusion + north};
    double source = -exact(point, step - 1);
    for (int k = 0; k < stencil; k++) {
        values[stencil * point + k] = row[k];
        source += row[k] * exact(columns[stencil * point + k], step);
    }
    b[point] = u[point] + source;
}

template <typename T>
static T *new_device_array(size_t length)
{
    void *array;
    check_cuda(cudaMalloc(&array, length * sizeof(T)));
    return static_cast<T *>(array);
}

static double largest_error(const double *u, cudaStream_t stream)
{
    static double copy[n];
    check_cuda(cudaMemcpyAsync(copy, u, sizeof copy, cudaMemcpyDeviceToHost, stream));
    check_cuda(cudaStreamSynchronize(stream));
    double error = 0;
    for (int point = 0; point < n; point++)
        error = worse(error, fabs(copy[point] - exact(point, steps)));
    return error;
}

int main()
{
    constexpr int entries = stencil * n, blocks = n / threads;
    int *row_starts = new_device_array<int>(n + 1), *columns = new_device_array<int>(entries);
    double *values = new_device_array<double>(entries);
    double *b = new_device_array<double>(n), *u = new_device_array<double>(n);
    cudaStream_t stream;
    check_cuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    set_up<<<blocks, threads, 0, stream>>>(row_starts, columns, u);
    check_cuda(cudaGetLastError());

    /* A queue on the stream puts Basalt's work after the kernels here, so nothing has to wait for them. */
    magma_queue_t queue;
    magma_sparse_t solver;
    magma_sparse_options_t options = {};
    options.method = MagmaGMRES;
    options.tolerance = 1e-10;
    check(magma_queue_create_from_cuda(0, stream, nullptr, nullptr, &queue));
    check(magma_dsparse_create(&options, queue, &solver));

    const magma_csr_t A = {n, n, entries, /* base */ 0, row_starts, columns, /* checked */ 0};
    check_step(solver, magma_sparse_analyse(solver, &A));

    /* u is the first guess, and becomes the solution. */
    for (int step = 1; step <= steps; step++) {
        assemble<<<blocks, threads, 0, stream>>>(step, columns, u, values, b);
        check_cuda(cudaGetLastError());
        magma_sparse_report_t report;
        check_step(solver, magma_dsparse_set_values_gpu(solver, values));
        check_step(solver, magma_dsparse_solve_gpu(solver, 1, b, n, u, n, &report));
        printf("step %d: %d iterations, residual %.1e\n", step, report.iterations, report.residual);
    }
    const double error = largest_error(u, stream);
    printf("largest error %.1e\n", error);

    check(magma_sparse_destroy(solver));
    check(magma_queue_destroy(queue));
    check_cuda(cudaStreamDestroy(stream));
    void *arrays[] = {row_starts, columns, values, b, u};
    for (void *array : arrays)
        check_cuda(cudaFree(array));
    return error < steps * side * options.tolerance ? 0 : 1; /* |b| is below `side` */
}
