/* The host counterparts of the sparse kernels. */
#include "sparse/team/csr.h"
#include "sparse/team/iterative.h"

void host_csrmv(const void *arguments)
{
    run_csrmv(arguments);
}

void host_compress_rows(const void *arguments)
{
    run_compress_rows(arguments);
}

void host_iterative(const void *arguments)
{
    run_iterative(arguments);
}
