/* Operands that hold lines of one length: right-hand sides, or a diagonal of each system of a batch. Entry i
 * of line j has the same meaning however the lines lie, and the loops here visit them in the order of memory.
 */
#ifndef TESTING_LINES_H
#define TESTING_LINES_H

#include "trial.h"

/* Adds an operand, all NaN, of which `declared` gives the name, length and lines. Interleaved lines are a
 * row-major matrix. Lines along the middle axis make about as many planes as there are lines in each, and may
 * leave the last plane part empty. */
operand *add_lines(trial *t, operand declared, batch_layout layout);

/* The row and column of entry i of line j. A single line stands for all, as a shared matrix does. */
typedef struct {
    int64_t row, column;
} place;

static inline place place_of(const operand *a, int64_t i, int64_t j)
{
    j = a->lines > 1 ? j : 0;
    return a->abreast ? (place){j % a->abreast, i + j / a->abreast * a->length} : (place){i, j};
}

double _Complex line_input(const operand *a, int64_t i, int64_t j);
double _Complex line_result(const operand *a, int64_t i, int64_t j);
void line_set_input(operand *a, int64_t i, int64_t j, double _Complex value);
void line_set_result(operand *a, int64_t i, int64_t j, double _Complex value);

enum { TILE_LENGTH = 4096, TILE_LINES = 64 };

typedef struct {
    row_range entries, lines;
    bool abreast;
} tile;

/* Calls body, on all the cores, for tiles that cover the operand. */
typedef void tile_body(void *context, tile area);
void for_tiles(const operand *a, tile_body *body, void *context);

typedef struct {
    int64_t i, j;
} cursor;

static inline cursor next_in_tile(const tile *area, cursor at)
{
    if (area->abreast)
        return at.j + 1 < area->lines.end ? (cursor){at.i, at.j + 1} : (cursor){at.i + 1, area->lines.begin};
    return at.i + 1 < area->entries.end ? (cursor){at.i + 1, at.j} : (cursor){area->entries.begin, at.j + 1};
}

#define FOR_ENTRIES(at, area)                                                                                \
    for (cursor at = {(area).entries.begin, (area).lines.begin};                                             \
         at.i < (area).entries.end && at.j < (area).lines.end; at = next_in_tile(&(area), at))

#endif
