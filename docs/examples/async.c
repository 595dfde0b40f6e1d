/* Queues the copies and the solve without waiting for any of them. Even info stays on the device. */
#include "example.h"

int main(void)
{
    enum { n = 500 };
    magma_queue_t queue;
    double *A, *b; /* pinned, so that copies run in the background */
    magma_int_t *info;
    magmaDouble_ptr dA, db;
    magmaInt_ptr dinfo;
    check(magma_queue_create(0, &queue));
    check(magma_dmalloc_pinned(&A, (size_t)n * n));
    check(magma_dmalloc_pinned(&b, n));
    check(magma_imalloc_pinned(&info, 1));
    check(magma_dmalloc(&dA, (size_t)n * n));
    check(magma_dmalloc(&db, n));
    check(magma_imalloc(&dinfo, 1));

    for (int j = 0; j < n; j++) {
        b[j] = 0;
        for (int i = 0; i < n; i++) {
            A[i + j * n] = i == j ? n : 1.0 / (i + j);
            b[j] += A[i + j * n]; /* so that x = (1, ..., 1) */
        }
    }

    check(magma_dsetmatrix_async(n, n, A, n, dA, n, queue));
    check(magma_dsetvector_async(n, b, 1, db, 1, queue));
    check(magma_dposv_async(MagmaLower, n, 1, dA, n, db, n, dinfo, queue));
    check(magma_dgetvector_async(n, db, 1, b, 1, queue));
    check(magma_igetvector_async(1, dinfo, 1, info, 1, queue));
    /* The CPU is free for other work here. */
    check(magma_queue_sync(queue));
    check(*info);

    double error = 0;
    for (int i = 0; i < n; i++)
        error += fabs(b[i] - 1) / n;
    printf("mean error %.1e\n", error);

    magma_free(dA);
    magma_free(db);
    magma_free(dinfo);
    magma_free_pinned(A);
    magma_free_pinned(b);
    magma_free_pinned(info);
    magma_queue_destroy(queue);
    return error < 1e-12 ? 0 : 1;
}
