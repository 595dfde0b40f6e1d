! Convection and diffusion on a square, by BiCGStab on a CSR matrix that counts from 1, in ordinary memory.
program convection
    use, intrinsic :: iso_c_binding, only: c_loc
    use magma
    implicit none
    integer, parameter :: m = 40, n = m*m
    double precision, parameter :: wind = 0.5d0

    ! The solver keeps the addresses of these three, so they are targets.
    integer, target :: row_starts(n + 1), columns(5*n)
    double precision, target :: values(5*n)
    double precision :: exact(m, m), b(m, m), u(m, m)
    type(magma_csr_t) :: A
    type(magma_sparse_options_t) :: options
    type(magma_sparse_report_t) :: report
    integer(magma_devptr_t) :: solver
    integer :: i, j, entries

    entries = 0
    row_starts(1) = 1
    do j = 1, m
        do i = 1, m
            call add(i, j, 4d0)
            call add(i - 1, j, -1 - wind)
            call add(i + 1, j, -1 + wind)
            call add(i, j - 1, -1d0)
            call add(i, j + 1, -1d0)
            row_starts(i + (j - 1)*m + 1) = entries + 1
            exact(i, j) = sin(0.2d0*i)*cos(0.1d0*j)
        end do
    end do
    A = magma_csr_t(rows=n, cols=n, entries=entries, base=1, row_starts=c_loc(row_starts), columns=c_loc(columns))
    if (magmaf_dcsrmv(1d0, A, values, exact, 0d0, b) /= 0) error stop 'a bad matrix'

    options = magma_sparse_options_t(method=MagmaBiCGStab, tolerance=1d-12)
    if (magmaf_dsparse_create(options, magma_no_queue, solver) /= 0) error stop 'no solver'
    call check(magmaf_sparse_analyse(solver, A))
    call check(magmaf_dsparse_set_values(solver, values))
    u = 0
    call check(magmaf_dsparse_solve(solver, 1, b, n, u, n, report))
    call magmaf_sparse_destroy(solver)

    print '(i0, a, es8.1)', report%iterations, ' iterations, largest error =', maxval(abs(u - exact))
    if (.not. all(abs(u - exact) < 1d-8)) error stop 'wrong solution'

contains

    ! Appends the coefficient of point (x, y) to the current row, unless it is on the boundary.
    subroutine add(x, y, value)
        integer, intent(in) :: x, y
        double precision, intent(in) :: value
        if (min(x, y) < 1 .or. max(x, y) > m) return
        entries = entries + 1
        columns(entries) = x + (y - 1)*m
        values(entries) = value
    end subroutine

    subroutine check(status)
        integer, intent(in) :: status
        character(200) :: message
        if (status == MAGMA_SUCCESS) return
        call magmaf_sparse_message(solver, message)
        error stop trim(message)
    end subroutine

end program
