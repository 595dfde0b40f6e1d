! An ordinary LAPACK program, which knows nothing of Basalt. It solves A x = b for x = (1, ..., 1).
! usage: lapack_fortran [ORDER]
program lapack_fortran
    implicit none
    external :: dpotrf, dpotrs
    double precision, allocatable :: A(:, :), b(:)
    character(20) :: argument
    integer :: n, i, j, info

    n = 500
    call get_command_argument(1, argument)
    if (argument /= '') read (argument, *) n

    allocate (A(n, n), b(n))
    do j = 1, n
        do i = 1, n
            A(i, j) = 1d0/(i + j)
        end do
        A(j, j) = n
        b(j) = sum(A(:, j))
    end do

    call dpotrf('L', n, A, n, info)
    if (info /= 0) error stop 'dpotrf failed'
    call dpotrs('L', n, 1, A, n, b, n, info)

    print '(a, i0, a, es8.1)', 'n = ', n, ', largest error =', maxval(abs(b - 1))
    if (.not. all(abs(b - 1) < 1d-11)) error stop 'wrong solution'
    deallocate (A, b)
end program
