/* Memory for operands. Large buffers are kept and reused, because faulting in or pinning fresh memory takes
 * longer than the routines under test. Small ones are exact, so that a sanitizer sees an overrun. */
#ifndef TESTING_BUFFERS_H
#define TESTING_BUFFERS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { PAGEABLE, PINNED, DEVICE } memory_kind;

typedef struct {
    char *start;
    size_t bytes;
    memory_kind kind;
    bool reusable;
} buffer;

/* Large pageable buffers are mapped lazily: only the pages that are touched cost memory. */
buffer buffer_take(memory_kind kind, size_t bytes);
void buffer_return(buffer b);

/* Frees all that is kept. */
void buffers_release(void);

/* Makes small buffers exact on a GPU too, where allocating is slow. */
void buffers_make_exact(bool on);

#endif
