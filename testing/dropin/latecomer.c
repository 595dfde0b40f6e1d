/* A thread uses its queue after another has begun to end the program. The call must fail, and not seem to
 * succeed on a device that is going away. */
#include "magma_v2.h"
#include "testing/clients/expect.h"

#include <pthread.h>
#include <unistd.h>

static magma_queue_t queue;
static double *entry;
static bool is_ready;

static void *factor(void *status)
{
    *(magma_int_t *)status = magma_dpotrf_async(MagmaLower, 1, entry, 1, (magma_int_t *)(entry + 1), queue);
    return NULL;
}

static magma_int_t factor_in_a_thread(void)
{
    magma_int_t status = 1;
    pthread_t thread;
    if (pthread_create(&thread, NULL, factor, &status) == 0)
        pthread_join(thread, NULL);
    return status;
}

static void come_late(void)
{
    _exit(is_ready && factor_in_a_thread() < 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

int main(void)
{
    EXPECT(atexit(come_late) == 0); /* so it runs after the library's own handler */
    EXPECT(magma_init() == 0 && magma_dmalloc(&entry, 2) == 0);
    magma_queue_create(0, &queue);
    magmablas_dlaset(MagmaFull, 1, 1, 0, 4, entry, 1, queue);
    is_ready = factor_in_a_thread() == 0;
    return EXIT_FAILURE;
}
