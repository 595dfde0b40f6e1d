! Solves a general system in ordinary memory. Basalt chooses between the CPU and the GPU by its size.
program solve
    use magma
    implicit none
    integer, parameter :: n = 1000
    double precision, allocatable :: A(:, :), b(:)
    integer :: ipiv(n), i, info

    allocate (A(n, n))
    call random_number(A)
    do i = 1, n
        A(i, n + 1 - i) = n ! the pivots lie on the other diagonal
    end do
    b = sum(A, dim=2) ! so that x = (1, ..., 1)

    call magmaf_dgesv(n, 1, A, n, ipiv, b, n, info)
    if (info /= 0) error stop 'dgesv failed'

    print '(a, es8.1)', 'largest error =', maxval(abs(b - 1))
    if (.not. all(abs(b - 1) < 1d-11)) error stop 'wrong solution'
    deallocate (A, b)
end program
