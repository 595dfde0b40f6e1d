/* Every block size and choice of algorithm, as measured on an H100. crossover.h has the choice between the
 * CPU and the GPU. */
#ifndef BASALT_TUNING_H
#define BASALT_TUNING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    HYBRID_PANEL_MULTIPROCESSORS = 8, /* kept free for the small kernels between the CPU's blocks */
    STAGING_STRIP_BYTES = 8 << 20,    /* what a staging slot usually holds */
    STAGING_TASK_BYTES = 32 << 10,    /* what a worker thread copies at a time */
    DIRECT_STRIP_LINES = 256,         /* the width of a triangle's strips on their way from pinned memory */
    DOWNLOAD_HOLD_PERCENT = 30,       /* of a pinned triangle's lines go up before any comes down */
    UPPER_BAND_ROWS = 2048,       /* an upper triangle goes to the device in bands of at most so many rows */
    INVERSE_BLOCK = 2048,         /* the block columns of trtri and lauum */
    SOLVE_CHUNK_BYTES = 64 << 20, /* right-hand sides go to the device, and back, so many at a time */
    LEAST_SOLVE_CHUNK = 2048,     /* but in multiples of this many, to fill the GPU */
};

/* BASALT_NB if it is set, and otherwise the tuned size. */
int64_t block_size(int64_t tuned);

/* The distance between the columns of an array that Basalt lays out on the device. */
size_t device_pitch(size_t column_bytes);

/* How many of a transfer's lines go into one staging slot. They are the array's columns, or else its rows. */
int64_t staging_lines(size_t line_bytes, int64_t lines, size_t element, bool by_rows);

typedef struct {
    int64_t nb;     /* the width of a panel */
    int64_t last;   /* a trailing matrix of at most this order is one panel */
    int64_t cpu_nb; /* the order of the diagonal blocks that the CPU factors, or 0 for GPU panels */
} potrf_plan;

typedef struct {
    char precision;
    int64_t n;
    bool from_host;  /* the matrix is on its way from the host */
    bool gpu_panels; /* whatever BASALT_PANEL says */
    bool fast_fp64;
} potrf_case;

potrf_plan plan_potrf(potrf_case c);

/* Whether cuBLAS does products and solves faster than Basalt's kernels, which compute in double precision. */
bool cublas_wins(char precision, bool fast_fp64);

/* Whether it is faster for a general product of this shape. */
bool cublas_wins_gemm(char precision, int arch, int64_t m, int64_t n);

/* How the tridiagonal kernels divide the rows. */
typedef struct {
    /* The factorization gives each thread a segment of rows. A tile is so many segments, and begins to
     * eliminate so many more before its first. */
    int segment_rows, tile_segments, warm_up_segments;
    int chunk_rows; /* of a solve with the factors */
    int short_rows; /* a matrix of at most this order needs no seams */
} tridiagonal_plan;

/* The most rows in a tile of the factorization, with its warm-up. */
#define FACTOR_TILE_ROWS(element) ((element) == 16 ? 1024 : 2048)

/* Speculation is bound by the latency of division, and has shorter segments than the scan of pivots. */
tridiagonal_plan plan_tridiagonal(size_t element, bool speculates);

/* Whether a problem on device arrays is so small that a trip to the CPU costs less than the methods that may
 * fail. */
bool cpu_wins_tridiagonal(int64_t n, int64_t nrhs);

/* The chunks of a solve that needs a scan. Few columns need short ones to keep the GPU busy. */
int scan_rows(tridiagonal_plan plan, int64_t nrhs);

enum {
    MOST_FACTOR_THREADS = 256,
    MOST_REDUCED_COLUMNS = 16,   /* gtsolve factors the matrix for more right-hand sides than this */
    FEW_SCANNED_COLUMNS = 4,     /* so few get short chunks in a scan */
    MOST_SCANNED_COLUMNS = 8191, /* more fill the GPU without a scan along the rows */
    MOST_CPU_COLUMNS = 4,        /* a serial solve for more is quicker on the GPU, copies included */
};

#ifdef __cplusplus
}
#endif

#endif
