! Many levelling surveys of one network, each with its own weights, adjusted by one batched sparse QR.
program surveys
    use, intrinsic :: iso_c_binding
    use magma
    implicit none
    integer, parameter :: n = 50, m = 2 * n, entries = 2 * m - 1, batch = 20
    integer, target :: row_starts(m + 1), columns(entries)
    real(c_double), target :: values(entries * batch)
    real(c_double) :: heights(n, batch), readings(m, batch), adjusted(n, batch), weight
    type(magma_sparse_report_t) :: reports(batch)
    type(magma_sparse_options_t) :: options
    type(magma_csr_t) :: A
    integer(magma_devptr_t) :: solver
    integer :: i, k, survey, info

    ! Row 1 ties the first mark to the datum. Each other row is the rise from one mark to another.
    row_starts = [1, (2 * i, i = 1, m)]
    columns = [1, (mod(i, n) + 1, mod(i + merge(1, 7, i <= n), n) + 1, i = 1, m - 1)]
    call random_number(heights)
    do survey = 1, batch
        do i = 1, m
            call random_number(weight)
            k = row_starts(i)
            values(k + (survey - 1) * entries) = 1 + weight
            readings(i, survey) = (1 + weight) * heights(columns(k), survey)
            if (i == 1) cycle
            values(k + 1 + (survey - 1) * entries) = -(1 + weight)
            readings(i, survey) = readings(i, survey) - (1 + weight) * heights(columns(k + 1), survey)
        end do
    end do

    A = magma_csr_t(m, n, entries, 1, c_loc(row_starts), c_loc(columns), 0)
    options = magma_sparse_options_t(method=MagmaQR, batch=batch)
    info = magmaf_dsparse_create(options, magma_no_queue, solver)
    if (info == 0) info = magmaf_sparse_analyse(solver, A)
    if (info == 0) info = magmaf_dsparse_set_values(solver, values)
    if (info == 0) info = magmaf_dsparse_solve(solver, 1, readings, m, adjusted, n, reports)
    call magmaf_sparse_destroy(solver)
    if (info /= 0) error stop 'no solution'

    print '(i0, a, es8.1)', batch, ' surveys adjusted, with errors up to ', maxval(abs(adjusted - heights))
    if (maxval(abs(adjusted - heights)) > 1d-12) error stop 'the heights are wrong'
end program
