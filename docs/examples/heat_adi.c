/* The heat equation in a box, by alternating directions: a step solves (1 - r Dxx)(1 - r Dyy)(1 - r Dzz) v =
 * u, one axis at a time and in place. u is zero beyond the walls in x and y, and periodic in z. usage:
 * heat_adi [NX [NY [NZ]]] */
#include "example.h"

enum { STEPS = 5 };
static const double pi = 3.14159265358979323846, r = 0.4;

/* Adds a wave with so many crests along each axis, as it is after some steps. A sweep only divides it by an
 * eigenvalue. */
static void add_wave(int nx, int ny, int nz, int crests, int steps, double weight, double *u)
{
    const double x = pi * crests / (nx + 1), y = pi * crests / (ny + 1), z = 2 * pi * crests / nz;
    const double decay = (1 + 2 * r * (1 - cos(x))) * (1 + 2 * r * (1 - cos(y))) * (1 + 2 * r * (1 - cos(z)));
    for (int k = 0; k < nz; k++)
        for (int j = 0; j < ny; j++) {
            const double line = weight * pow(decay, -steps) * sin(y * (j + 1)) * cos(z * k + 1);
            for (int i = 0; i < nx; i++)
                *u++ += line * sin(x * (i + 1));
        }
}

static void add_solution(int nx, int ny, int nz, int steps, double weight, double *u)
{
    add_wave(nx, ny, nz, 1, steps, weight, u);
    add_wave(nx, ny, nz, 4, steps, weight, u);
}

int main(int argc, char **argv)
{
    const int nx = size_argument(argc, argv, 1, 256), ny = size_argument(argc, argv, 2, 192),
              nz = size_argument(argc, argv, 3, 128);
    const int longest = (int)fmax(nx, fmax(ny, nz)), lines = ny * nz + nx * nz + nx * ny;
    const size_t points = (size_t)nx * (size_t)ny * (size_t)nz;
    magma_queue_t queue;
    double *u;
    magma_int_t *info;
    magmaDouble_ptr field, middle, side;
    magmaInt_ptr dinfo;
    check(magma_queue_create(0, &queue));
    check(magma_dmalloc_cpu(&u, points));
    check(magma_imalloc_cpu(&info, (size_t)lines));
    check(magma_dmalloc(&field, points));
    check(magma_dmalloc(&middle, (size_t)longest));
    check(magma_dmalloc(&side, (size_t)longest));
    check(magma_imalloc(&dinfo, (size_t)lines));

    for (size_t i = 0; i < points; i++)
        u[i] = 0;
    add_solution(nx, ny, nz, 0, 1, u);
    check(magma_dsetmatrix(nx, ny * nz, u, nx, field, nx, queue));

    /* The solver only reads the matrix, so one array is both dl and du. With stridea = 0 every line shares
     * it. */
    check(magmablas_dlaset(MagmaFull, longest, 1, 1 + 2 * r, 1 + 2 * r, middle, longest, queue));
    check(magmablas_dlaset(MagmaFull, longest, 1, -r, -r, side, longest, queue));

    magmaInt_ptr info_x = dinfo, info_y = &info_x[(size_t)ny * (size_t)nz],
                 info_z = &info_y[(size_t)nx * (size_t)nz];
    for (int step = 0; step < STEPS; step++) {
        check(magma_dgtsolve_batched(nx, side, middle, side, 1, 0, field, 1, nx, info_x, ny * nz, queue));
        check(magma_dgtsolve_batched(ny, side, middle, side, 1, 0, field, nx, 1, info_y, nx * nz, queue));
        check(magma_dgtsolve_periodic_batched(nz, side, middle, side, 1, 0, field, nx * ny, 1, info_z,
                                              nx * ny, queue));
    }

    check(magma_igetvector(lines, dinfo, 1, info, 1, queue));
    for (int i = 0; i < lines; i++)
        check(info[i]);
    check(magma_dgetmatrix(nx, ny * nz, field, nx, u, nx, queue));
    add_solution(nx, ny, nz, STEPS, -1, u);
    double error = 0;
    for (size_t i = 0; i < points; i++)
        error = worse(error, fabs(u[i]));
    printf("largest error after %d steps %.1e\n", STEPS, error);

    magma_free(field);
    magma_free(middle);
    magma_free(side);
    magma_free(dinfo);
    magma_free_cpu(u);
    magma_free_cpu(info);
    magma_queue_destroy(queue);
    return error < 1e-13 ? 0 : 1;
}
