/* The rows of QR's fronts: those of A that start at a pivot, and the children's updates, which are upper
 * trapezoids. Sorted by their first column they form a staircase, and no reflector reaches below it. */
#include "direct/plan.h"

#include "core/range.h"

/* Each row takes the next place for its first column. One of A does so at its entry in that column. */
static void place_rows(plan *p, shape a, int s, int *next)
{
    const front *f = &p->fronts[s];
    FOR_ITEMS (k, p->entries, s)
        if (p->entry_rows[k] == p->entry_columns[k])
            p->row_slots[a.rows[k]] = f->slice + next[p->entry_columns[k]]++;
    FOR_ITEMS (c, p->children, s)
        for (int64_t i = p->fronts[c].lists; i < p->fronts[c].lists + p->fronts[c].passed; i++)
            p->passed_places[i] = next[p->places[i]]++;
}

static void plan_front(plan *p, shape a, int s, bool spare_rows)
{
    front *f = &p->fronts[s];
    int *stairs = p->stairs + columns_at(f);
    f->slice = p->total_height;
    f->panel = p->panel_entries;

    /* The first round counts the rows for each column, and the second starts from where those begin. */
    place_rows(p, a, s, stairs);
    for (int j = 0; j < width_of(f); j++) {
        const int count = stairs[j];
        stairs[j] = f->height;
        f->height += count;
    }
    place_rows(p, a, s, stairs);
    FOR_ITEMS (k, p->entries, s)
        p->entry_rows[k] = (int)(p->row_slots[a.rows[k]] - f->slice);

    f->passed = (int)smaller(larger(f->height - (spare_rows ? 0 : f->pivots), 0), f->rest);
    p->total_height += f->height;
    p->panel_entries += (int64_t)f->height * width_of(f);
    for (int j = 0; j < smaller(width_of(f), f->height); j++)
        p->flops += 4.0 * (double)larger(stairs[j] - j, 1) * (width_of(f) - j);
}

void plan_rows(plan *p, shape a, bool spare_rows)
{
    p->stairs = TAKE(&p->memory, p->total_width, int);
    p->passed_places = TAKE(&p->memory, p->total_width - a.n, int);
    p->row_slots = TAKE(&p->memory, a.m, int64_t);
    for (int i = 0; i < a.m; i++)
        p->row_slots[i] = -1;
    for (int s = 0; s < p->front_count; s++)
        plan_front(p, a, s, spare_rows);
}
