#include "device/context.h"

#include "core/log.h"
#include "device/exit.h"
#include "device/workspace.h"
#include "magma_runtime.h"

#include <pthread.h>
#include <stdlib.h>

enum { INFO_BYTES = 256 }; /* keeps the scratch after it aligned */

static context *idle;
static pthread_mutex_t pool_mutex = PTHREAD_MUTEX_INITIALIZER;

bool record_status(context *ctx, int status)
{
    if (ctx->status == 0)
        ctx->status = status;
    return ctx->status == 0;
}

static bool may_create(context *ctx)
{
    return ctx->status == 0 && record_status(ctx, fault_strikes(FAULT_ALLOCATION) ? MAGMA_ERR_ALLOCATION : 0);
}

static void create_events(context *ctx, void **events, int count)
{
    if (may_create(ctx))
        for (int i = 0; i < count && record_status(ctx, driver()->create_event(false, &events[i])); i++)
            continue;
}

static void destroy_events(context *ctx, void **events, int count)
{
    for (int i = 0; i < count && events[i]; i++)
        record_status(ctx, driver()->destroy_event(events[i]));
}

static bool owns_stream(const queue *q)
{
    return !(q->ctx->borrowed_stream && q == &q->ctx->compute);
}

static void create_queue(context *ctx, queue *q, stream_kind kind)
{
    q->ctx = ctx;
    if (owns_stream(q) && may_create(ctx))
        record_status(ctx, driver()->create_stream(kind, &q->stream));
    create_events(ctx, &q->event, 1);
}

static void destroy_queue(queue *q)
{
    if (q->cublas)
        record_status(q->ctx, driver()->destroy_cublas(q->cublas));
    if (q->stream && owns_stream(q))
        record_status(q->ctx, driver()->destroy_stream(q->stream));
    destroy_events(q->ctx, &q->event, 1);
}

bool is_stale(const context *ctx)
{
    if (!ctx->device_info)
        return false;
    const memory_place now = locate(ctx->device_info);
    return now.kind != ctx->home.kind || now.allocation != ctx->home.allocation;
}

void sync_all_queues(context *ctx)
{
    if (is_stale(ctx)) {
        record_status(ctx, MAGMA_ERR_NOT_INITIALIZED);
        return;
    }
    queue *queues[] = {&ctx->compute, &ctx->panel, &ctx->upload, &ctx->download};
    for (size_t i = 0; i < sizeof queues / sizeof(queue *); i++) {
        queue *q = queues[i];
        if (q->event &&
            (!q->idle || ctx->is_public)) /* a program may queue work of its own, or replay a graph */
            q->idle = record_status(ctx, driver()->sync_stream(q->stream));
    }
}

queue *enter_context(context *ctx)
{
    record_status(ctx, hold_off_exit() && !is_stale(ctx) ? 0 : MAGMA_ERR_NOT_INITIALIZED);
    record_status(ctx, visit_device(ctx->device, &ctx->device_before));
    ctx->path = "native";
    ctx->handed_back = NULL;
    return &ctx->compute;
}

int leave_context(context *ctx)
{
    ctx->guard = NULL;
    ctx->compute.width = ctx->panel.width = 0;
    ctx->compute.by_cublas = ctx->panel.by_cublas = false;
    for (int use = 0; use < PURPOSES; use++)
        ctx->cache[use].in_use = false;
    if (ctx->device_before != ctx->device)
        record_status(ctx, driver()->select_device(ctx->device_before));

    /* MAGMA's calls on a queue return nothing, so a program may well not look at the status. */
    if (ctx->is_public && ctx->status != 0 && !ctx->failure_told)
        complain("a queue has failed (%s), and skips all work until magma_queue_sync",
                 magma_strerror(ctx->status));
    ctx->failure_told = ctx->status != 0;
    allow_exit();
    return ctx->status;
}

int create_context(int device, stream_kind kind, void *const *stream, context **created)
{
    context *ctx = *created = calloc(1, sizeof *ctx);
    if (!ctx)
        return MAGMA_ERR_HOST_ALLOC;
    ctx->device = device;
    ctx->borrowed_stream = stream != NULL;
    ctx->compute.stream = stream ? *stream : NULL;

    enter_context(ctx);
    record_status(ctx, driver()->describe(device, &ctx->facts));
    create_queue(ctx, &ctx->compute, kind);
    create_queue(ctx, &ctx->panel, STREAM_URGENT);
    create_queue(ctx, &ctx->upload, STREAM_PRIVATE);
    create_queue(ctx, &ctx->download, STREAM_PRIVATE);
    create_events(ctx, ctx->slot_events, STAGING_SLOTS);
    create_events(ctx, ctx->milestone_events[DEVICE_A], MILESTONES);
    create_events(ctx, ctx->milestone_events[DEVICE_B], MILESTONES);

    ctx->words = workspace(ctx, PINNED_CONTROL, sizeof *ctx->words);
    char *control = workspace(ctx, DEVICE_CONTROL, 2 * SCRATCH_BYTES + INFO_BYTES);
    if (control) {
        ctx->device_info = (magma_int_t *)control;
        ctx->home = locate(control);
        ctx->compute.scratch = control + INFO_BYTES;
        ctx->panel.scratch = control + INFO_BYTES + SCRATCH_BYTES;
    }
    if (leave_context(ctx) == 0) {
        ctx->is_public = kind == STREAM_PUBLIC;
        return 0;
    }
    *created = NULL;
    return destroy_context(ctx);
}

int destroy_context(context *ctx)
{
    if (is_too_late() || is_stale(ctx)) {
        forget_workspace(ctx);
        free(ctx);
        return 0;
    }
    enter_context(ctx);
    sync_all_queues(ctx);
    release_workspace(ctx);
    if (ctx->own_public_cublas)
        record_status(ctx, driver()->destroy_cublas(ctx->public_cublas));
    destroy_queue(&ctx->compute);
    destroy_queue(&ctx->panel);
    destroy_queue(&ctx->upload);
    destroy_queue(&ctx->download);
    destroy_events(ctx, ctx->slot_events, STAGING_SLOTS);
    destroy_events(ctx, ctx->milestone_events[DEVICE_A], MILESTONES);
    destroy_events(ctx, ctx->milestone_events[DEVICE_B], MILESTONES);
    const int status = leave_context(ctx);
    free(ctx);
    return status;
}

queue *with_cublas(queue *q)
{
    /* A handle cannot be made during a capture. The routines that have a kernel of their own then use it. */
    if (!q->cublas && !driver()->is_capturing(q->ctx->compute.stream) && may_create(q->ctx))
        record_status(q->ctx, driver()->create_cublas(q->stream, &q->cublas));
    q->by_cublas = true;
    return q;
}

static void lock_pool(void)
{
    pthread_mutex_lock(&pool_mutex);
}

static void unlock_pool(void)
{
    pthread_mutex_unlock(&pool_mutex);
}

__attribute__((constructor)) static void keep_pool_whole_across_fork(void)
{
    pthread_atfork(lock_pool, unlock_pool, unlock_pool);
}

static context *take_idle(int device)
{
    lock_pool();
    context **link = &idle;
    while (*link && (*link)->device != device)
        link = &(*link)->next_idle;
    context *ctx = *link;
    if (ctx)
        *link = ctx->next_idle;
    unlock_pool();
    return ctx;
}

int open_context(int device, context **ctx)
{
    *ctx = NULL;
    if (!hold_off_exit()) {
        allow_exit();
        give_way_to_exit();
        return MAGMA_ERR_NOT_INITIALIZED;
    }
    while ((*ctx = take_idle(device)) && is_stale(*ctx))
        destroy_context(*ctx);
    const int status = *ctx ? 0 : create_context(device, STREAM_PRIVATE, NULL, ctx);
    if (*ctx)
        enter_context(*ctx);
    else
        allow_exit();
    return status;
}

int close_context(context *ctx)
{
    sync_all_queues(ctx);
    int status = leave_context(ctx);
    if (status != 0) {
        status = destroy_context(ctx);
    } else {
        lock_pool();
        ctx->next_idle = idle;
        idle = ctx;
        unlock_pool();
    }
    allow_exit();
    return status;
}

void drain_pool(void)
{
    lock_pool();
    context *ctx = idle;
    idle = NULL;
    unlock_pool();
    while (ctx) {
        context *next = ctx->next_idle;
        destroy_context(ctx);
        ctx = next;
    }
}
