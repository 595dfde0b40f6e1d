#include "market/typed/entries.h"

#include "market/arrays.h"

#include <limits.h>
#include <stdlib.h>

static magma_int_t out_of_memory(magma_market_t *file, int64_t line)
{
    market_report(file, 0, line, "there is not enough memory for the matrix");
    return MAGMA_ERR_HOST_ALLOC;
}

magma_int_t new_entry_list(magma_market_t *file, int64_t line, int64_t room, entry_list *list)
{
    *list = (entry_list){0};
    if (room >= INT_MAX) {
        market_report(file, 0, line, "%ld entries are too many for 32-bit indices", room);
        return MAGMA_ERR_NOT_SUPPORTED;
    }
    /* The list, the rows, and the workspace of the sort. */
    const double entry_bytes = 2 * sizeof(scalar) + 9 * sizeof(magma_int_t),
                 row_bytes = sizeof(magma_int_t);
    if (market_check_memory(file, line, entry_bytes * (double)room + row_bytes * file->rows) != 0)
        return MAGMA_ERR_HOST_ALLOC;
    list->rows = market_allocate(room, sizeof *list->rows);
    list->columns = market_allocate(room, sizeof *list->columns);
    list->values = market_allocate(room, sizeof *list->values);
    return list->rows && list->columns && list->values ? 0 : out_of_memory(file, line);
}

void free_entry_list(entry_list *list)
{
    free(list->rows);
    free(list->columns);
    free(list->values);
}

magma_int_t sort_entry_list(magma_market_t *file, const entry_list *list, sorted_rows *A)
{
    magma_int_t *starts = market_allocate((int64_t)file->rows + 1, sizeof *starts);
    magma_int_t *columns = market_allocate(list->count, sizeof *columns);
    A->values = market_allocate(list->count, sizeof *A->values);
    if (!starts || !columns || !A->values ||
        MAGMA(coo_to_csr)(file->rows, file->cols, list->count, 0, list->rows, list->columns, list->values,
                          starts, columns, A->values, &A->view) != 0) {
        A->view = (magma_csr_t){.row_starts = starts, .columns = columns};
        return out_of_memory(file, 0);
    }
    if (file->field == MagmaMarketPattern && A->view.entries < list->count)
        for (magma_int_t k = 0; k < A->view.entries; k++)
            A->values[k] = 1;
    return 0;
}

static int compare_columns(const void *a, const void *b)
{
    return *(const magma_int_t *)a - *(const magma_int_t *)b;
}

const scalar *find_stored_entry(const sorted_rows *A, magma_int_t row, magma_int_t column)
{
    const magma_int_t *starts = A->view.row_starts + row, *columns = A->view.columns;
    const magma_int_t *found = bsearch(&column, columns + starts[0], (size_t)(starts[1] - starts[0]),
                                       sizeof column, compare_columns);
    return found ? A->values + (found - columns) : NULL;
}
