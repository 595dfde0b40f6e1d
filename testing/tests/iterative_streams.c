/* The sparse routines in threads, behind other work, and in CUDA graphs. */
#include "iterative_cases.h"

#include <pthread.h>

#ifdef BASALT_CUDA
#include <cuda_runtime_api.h>
#endif

typedef struct {
    trial t;
    pthread_barrier_t *start;
    verdict verdict;
} caller;

static void *solve_repeatedly(void *context)
{
    caller *c = context;
    pthread_barrier_wait(c->start);
    if (c->t.row->form != FORM_HOST)
        c->t.queue = new_queue();
    for (int i = 0; i < 3 && !c->verdict.fault; i++)
        c->verdict = trial_judge(&c->t, trial_run(&c->t).info, TOLERANCE);
    return NULL;
}

static void close_with_its_queue(trial *t)
{
    trial_close(t);
    if (t->queue)
        EXPECT(magma_queue_destroy(t->queue) == 0);
}

/* This comes first in its process, so the threads race to start the device. On a GPU every other kernel wants
 * all of it, and its blocks wait for each other. */
static void solvers_in_threads(void)
{
    static const char *const names[] = {"dcg",          "dgmres_gpu",    "zbicgstab_async", "sgmres",
                                        "dcsrmv_async", "dparilu_setup", "ccoo_to_csr_gpu", "dcg_async"};
    caller callers[COUNT(names)];
    pthread_t threads[COUNT(names)];
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, COUNT(names));
    for (int i = 0; i < COUNT(names); i++) {
        const int count = i % 3 == 2 ? MagmaExact : 0;
        problem p = with_counts(any_sparse(MATRIX_LAPLACE_3D, on_gpu() && i % 2 ? 90000 : 200 + 100 * i),
                                count, count);
        p.pinned = false; /* pinning would start the device */
        callers[i] = (caller){.start = &start};
        trial_open(&callers[i].t, find_row(names[i]), p, NULL);
        if (pthread_create(&threads[i], NULL, solve_repeatedly, &callers[i]) != 0)
            give_up("cannot start a thread");
    }
    for (int i = 0; i < COUNT(names); i++)
        pthread_join(threads[i], NULL);
    for (caller *c = callers; c < callers + COUNT(names); c++) {
        expect_of(&c->t, !c->verdict.fault, "%s", c->verdict.fault ? c->verdict.fault : "");
        close_with_its_queue(&c->t);
    }
    pthread_barrier_destroy(&start);
}

/* Zeros the operands on the device, and lets their input arrive through the queue, behind a slow product. */
static void delay_input(trial *t, trial *slow)
{
    for (operand *a = t->operands; a < t->operands + t->operand_count; a++) {
        for (int i = 0; i < a->rows; i++)
            operand_set_result(a, i, 0, 0);
        operand_send(a, t->queue);
    }
    EXPECT(slow->row->routine->call(slow) == 0);
    for (operand *a = t->operands; a < t->operands + t->operand_count; a++)
        operand_queue_copy(a, a->device_input, a->device, t->queue);
    t->fetched = false;
}

/* A solver with no queue waits for the whole device. The analysis waits, so the later steps get their own
 * turn. */
static void expect_waits_for_input(const row *r, trial *slow, bool has_queue)
{
    trial t;
    trial_open(&t, r, any_sparse(MATRIX_DOMINANT, 200), slow->queue);
    trial_keep_on_device(&t);
    if (!has_queue)
        EXPECT(r->routine->steps->create(&t.p.sparse.options, NULL, &t.sparse.solver) == 0);
    expect_sparse_right(&t);
    delay_input(&t, slow);
    expect_right(&t, trial_finish(&t, r->routine->call(&t)));
    if (t.p.sparse.options.method != MagmaMethodDefault) {
        delay_input(&t, slow);
        EXPECT(trial_set_values(&t) == 0);
        expect_right(&t, trial_finish(&t, trial_solve(&t)));
    }
    trial_close(&t);
}

static void with_work_pending_on(magma_queue_t queue)
{
    static const char *const names[] = {"csrmv", "coo_to_csr", "parilu_apply", "gmres", "cg", "bicgstab"};
    trial slow;
    trial_open(&slow, find_row("dgemm_wrapper"), problem_of_order(on_gpu() ? 3072 : 8), queue);
    trial_load(&slow);
    for (int i = 0; i < COUNT(names); i++)
        expect_waits_for_input(any_row(names[i], DEVICE_FORMS), &slow, true);
    expect_waits_for_input(any_row(METHODS, FORM_ASYNC), &slow, true);
    expect_waits_for_input(any_row(METHODS, FORM_GPU), &slow, true);
    expect_waits_for_input(any_row(METHODS, FORM_GPU), &slow, false);
    close_with_its_queue(&slow);
}

static void input_pending(void)
{
    with_work_pending_on(new_queue());
}

#ifdef BASALT_CUDA
static void input_pending_on_the_callers_stream(void)
{
    cudaStream_t stream = NULL;
    magma_device_t device = 0;
    magma_queue_t queue = NULL;
    EXPECT(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
    EXPECT(magma_getdevice(&device) == 0);
    require(magma_queue_create_from_cuda(device, stream, NULL, NULL, &queue), "wrap a stream");
    with_work_pending_on(queue);
    EXPECT(cudaStreamDestroy(stream) == cudaSuccess);
}

/* The graph of a call, or NULL. */
static cudaGraphExec_t capture(trial *t, int (*call)(trial *))
{
    cudaStream_t stream = magma_queue_get_cuda_stream(t->queue);
    cudaGraph_t graph = NULL;
    cudaGraphExec_t executable = NULL;
    EXPECT(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal) == cudaSuccess);
    const int returned = call(t);
    cudaError_t status = cudaStreamEndCapture(stream, &graph);
    if (returned == 0 && status == cudaSuccess)
        status = cudaGraphInstantiate(&executable, graph, 0);
    expect_of(t, executable != NULL, "in a capture it returned %d: %s", returned, cudaGetErrorString(status));
    expect_of(t, trial_untouched(t), "it ran during the capture");
    if (graph)
        EXPECT(cudaGraphDestroy(graph) == cudaSuccess);
    cudaGetLastError();
    return executable;
}

static void expect_replays(trial *t, cudaGraphExec_t executable)
{
    trial_load(t);
    if (executable &&
        EXPECT(cudaGraphLaunch(executable, magma_queue_get_cuda_stream(t->queue)) == cudaSuccess))
        expect_right(t, trial_finish(t, 0));
}

/* The analysis is the only warm-up. The graph holds the exact forms too, which only the second values need.
 */
static void graphs_of_solves(void)
{
    FOR_ROWS (r, METHODS, FORM_ASYNC) {
        trial t;
        problem p = any_sparse(MATRIX_LAPLACE_1D, pick(2) ? 500 : 4000);
        p.sparse.duplicates = false;
        p.nrhs = 2;
        trial_open(&t, r, p, new_queue());
        set_diagonal(&t, 10);
        trial_load(&t);
        trial_create_solver(&t);
        EXPECT(trial_analyse(&t) == 0);
        cudaGraphExec_t executable = capture(&t, trial_set_values_and_solve);
        for (int hard = 0; hard < 2; hard++) {
            set_diagonal(&t, hard ? 2 : 10);
            expect_replays(&t, executable);
            expect_of(&t, (t.sparse.reports->lower_steps == MagmaExact) == hard, "it took %d steps",
                      t.sparse.reports->lower_steps);
        }
        EXPECT(!executable || cudaGraphExecDestroy(executable) == cudaSuccess);
        close_with_its_queue(&t);
    }
}

static void graphs_of_products(void)
{
    FOR_ROWS (r, "csrmv parilu_apply", FORM_ASYNC) {
        trial t;
        trial_open(&t, r, any_sparse(MATRIX_LONG_ROWS, 3000), new_queue());
        expect_sparse_right(&t);
        trial_load(&t);
        cudaGraphExec_t executable = capture(&t, r->routine->call);
        expect_replays(&t, executable);
        expect_replays(&t, executable);
        EXPECT(!executable || cudaGraphExecDestroy(executable) == cudaSuccess);
        close_with_its_queue(&t);
    }
}
#endif

AT_START void add_iterative_streams(void)
{
    static const test_case cases[] = {
        ITERATIVE(solvers_in_threads),
        ITERATIVE(input_pending),
#ifdef BASALT_CUDA
        ITERATIVE(input_pending_on_the_callers_stream),
        ITERATIVE(graphs_of_solves),
        ITERATIVE(graphs_of_products),
#endif
    };
    add_suite("iterative_streams", ON_SIM | ON_HOST, cases, 2);
    add_suite("iterative_streams", ON_GPU | BRIEF, cases, COUNT(cases));
}
