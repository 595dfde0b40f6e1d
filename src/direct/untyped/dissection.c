/* Nested dissection, by Scotch. */
#include "direct/planning.h"

#include "core/sparse_tuning.h"

#include <pthread.h>
#include <stdio.h>

#include <scotch.h>

_Static_assert(SCOTCH_VERSION >= 7 && sizeof(SCOTCH_Num) == sizeof(int),
               "Basalt needs Scotch 7, with 32-bit indices");

/* Scotch would pin threads of its own making, and the caller's, to the first cores. */
typedef struct {
    SCOTCH_Context context;
    pthread_mutex_t gate;
    pthread_t threads[DISSECTION_THREADS];
    int count, arrived; /* both include the caller */
} crew;

static void *serve(void *argument)
{
    crew *c = argument;
    pthread_mutex_lock(&c->gate);
    const int number = c->arrived++;
    pthread_mutex_unlock(&c->gate);
    SCOTCH_contextThreadImport2(&c->context, number);
    return NULL;
}

static bool enlist(crew *c, int wanted)
{
    pthread_mutex_lock(&c->gate);
    while (c->count < wanted && pthread_create(&c->threads[c->count], NULL, serve, c) == 0)
        c->count++;
    const int status = SCOTCH_contextThreadImport1(&c->context, c->count);
    pthread_mutex_unlock(&c->gate);
    return status == 0 && SCOTCH_contextThreadImport2(&c->context, 0) == 0;
}

static bool order_in(SCOTCH_Context *context, int n, lists graph, int *order)
{
    SCOTCH_Graph given, bound;
    SCOTCH_Strat strategy;
    SCOTCH_graphInit(&given);
    SCOTCH_graphInit(&bound);
    SCOTCH_stratInit(&strategy);
    const bool done =
        SCOTCH_graphBuild(&given, 0, n, graph.starts, NULL, NULL, NULL, graph.starts[n], graph.items, NULL) ==
            0 &&
        SCOTCH_contextBindGraph(context, &given, &bound) == 0 &&
        SCOTCH_stratGraphOrderBuild(&strategy, SCOTCH_STRATSPEED, 0, DISSECTION_IMBALANCE) == 0 &&
        SCOTCH_graphOrder(&bound, &strategy, NULL, order, NULL, NULL, NULL) == 0;
    SCOTCH_stratExit(&strategy);
    SCOTCH_graphExit(&bound);
    SCOTCH_graphExit(&given);
    return done;
}

/* The order depends on the number of threads, so that must not depend on the machine. */
bool dissect(int n, lists graph, int *order)
{
    crew c = {.gate = PTHREAD_MUTEX_INITIALIZER, .count = 1, .arrived = 1};
    if (SCOTCH_contextInit(&c.context) != 0)
        return false;
    SCOTCH_contextOptionSetNum(&c.context, SCOTCH_OPTIONNUMDETERMINISTIC, 1);
    bool done = SCOTCH_contextRandomClone(&c.context) == 0;
    if (done)
        SCOTCH_contextRandomSeed(&c.context, 1);
    done = done && enlist(&c, n < LEAST_SHARED_DISSECTION ? 1 : DISSECTION_THREADS) &&
           order_in(&c.context, n, graph, order);
    SCOTCH_contextExit(&c.context);
    for (int k = 1; k < c.count; k++)
        pthread_join(c.threads[k], NULL);
    return done;
}
