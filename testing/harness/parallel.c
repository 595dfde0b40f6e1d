#include "parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { MOST_THREADS = 32, ENTRIES_PER_THREAD = 1 << 18, PIECES_PER_THREAD = 4 };

typedef struct {
    loop_body *body;
    void *context;
    int64_t count, piece;
    _Atomic int64_t next;
} loop;

static void *take_pieces(void *shared)
{
    loop *l = shared;
    for (int64_t begin; (begin = atomic_fetch_add(&l->next, l->piece)) < l->count;)
        l->body(l->context, begin, smaller(begin + l->piece, l->count));
    return NULL;
}

static int cores(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void parallel_for(int64_t count, int64_t cost, loop_body *body, void *context)
{
    const int64_t worthwhile = smaller(count * cost / ENTRIES_PER_THREAD, MOST_THREADS);
    if (worthwhile < 2) {
        body(context, 0, count);
        return;
    }
    const int64_t threads = smaller(worthwhile, cores());
    loop l = {body, context, count, larger(1, count / (threads * PIECES_PER_THREAD)), 0};
    pthread_t others[MOST_THREADS];
    int started = 0;
    while (started + 1 < threads && pthread_create(&others[started], NULL, take_pieces, &l) == 0)
        started++;
    take_pieces(&l);
    while (started > 0)
        pthread_join(others[--started], NULL);
}
