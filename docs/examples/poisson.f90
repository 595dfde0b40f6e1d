! Poisson's equation on the unit square, by five-point differences and one band solve in ordinary memory.
! With the points numbered line by line, the bandwidth is the length of a line.
! usage: poisson [POINTS_IN_A_LINE]
program poisson
    use magma
    implicit none
    double precision, allocatable :: AB(:, :, :), u(:, :), exact(:, :)
    double precision :: h, x, y
    character(20) :: argument
    integer :: m, i, j, info

    m = 256
    call get_command_argument(1, argument)
    if (argument /= '') read (argument, *) m
    if (m < 2) error stop 'a line needs two points'
    h = 1d0/(m + 1)

    ! AB(k, i, j) couples point (i, j) to the point k places later.
    allocate (AB(0:m, m, m), u(m, m), exact(m, m), source=0d0)
    AB(0, :, :) = 4
    AB(1, :m - 1, :) = -1
    AB(m, :, :) = -1

    ! The differences are exact for this solution, which leaves only roundoff.
    do j = 1, m
        do i = 1, m
            x = i*h
            y = j*h
            exact(i, j) = 16*x*(1 - x)*y*(1 - y)
            u(i, j) = 32*(x*(1 - x) + y*(1 - y))*h**2
        end do
    end do

    call magmaf_dpbsv('L', m*m, m, 1, AB, m + 1, u, m*m, info)
    if (info /= 0) error stop 'dpbsv failed'

    print '(i0, a, es8.1)', m*m, ' unknowns, largest error =', maxval(abs(u - exact))
    if (.not. all(abs(u - exact) < 10*epsilon(h)/h**2)) error stop 'wrong solution'
    deallocate (AB, u, exact)
end program
