! Implicit diffusion along many lines at once, on device arrays held as type(c_ptr). The matrix is factored
! once: gtsv would overwrite it in the first step.
! usage: time_steps [N [NRHS]]
program time_steps
    use, intrinsic :: iso_c_binding, only: c_ptr
    use, intrinsic :: iso_fortran_env, only: int64
    use magma
    implicit none
    integer, parameter :: steps = 5
    double precision, parameter :: pi = acos(-1d0), r = 0.4d0 ! the matrix is (-r, 1 + 2r, -r)
    integer(magma_devptr_t) :: queue
    type(c_ptr) :: dl, d, du, du2, ipiv, dB, dinfo
    integer :: n, nrhs, step, info

    n = size_argument(1, 192)
    nrhs = size_argument(2, 184320)
    call magmaf_queue_create(0, queue)
    dl = new_diagonal(n - 1, -r)
    d = new_diagonal(n, 1 + 2*r)
    du = new_diagonal(n - 1, -r)
    call check(magmaf_dmalloc(du2, n))
    call check(magmaf_imalloc(ipiv, n))
    call check(magmaf_imalloc(dinfo, 1))
    call check(magmaf_dmalloc(dB, int(n, int64)*nrhs))
    call set_initial_state()

    call magmaf_dgttrf_gpu(n, dl, d, du, du2, ipiv, info)
    call check(info)

    ! No step waits for the device, and only the first can allocate workspace.
    do step = 1, steps
        call magmaf_dgttrs_async('N', n, nrhs, dl, d, du, du2, ipiv, dB, n, dinfo, queue)
        call check(magmaf_last_status())
    end do
    call magmaf_igetvector(1, dinfo, 1, info, 1, queue)
    call check(info)
    call check_final_state()

    call check(magmaf_free(dl) + magmaf_free(d) + magmaf_free(du) + magmaf_free(du2))
    call check(magmaf_free(ipiv) + magmaf_free(dinfo) + magmaf_free(dB))
    call magmaf_queue_destroy(queue)

contains

    type(c_ptr) function new_diagonal(length, value) result(diagonal)
        integer, intent(in) :: length
        double precision, intent(in) :: value
        call check(magmaf_dmalloc(diagonal, length))
        call magmaf_dsetvector(length, spread(value, 1, length), 1, diagonal, 1, queue)
    end function

    ! Each column is a sine wave, which a step only divides by its eigenvalue.
    function exact_column(column, steps_done) result(x)
        integer, intent(in) :: column, steps_done
        double precision :: x(n), angle
        integer :: i
        angle = pi*(mod(column, n) + 1)/(n + 1)
        x = [(sin(angle*i), i=1, n)]/(1 + 2*r*(1 - cos(angle)))**steps_done
    end function

    subroutine set_initial_state()
        double precision, allocatable :: B(:, :)
        integer :: j
        allocate (B(n, nrhs))
        do j = 1, nrhs
            B(:, j) = exact_column(j, 0)
        end do
        call magmaf_dsetmatrix(n, nrhs, B, n, dB, n, queue)
    end subroutine

    subroutine check_final_state()
        double precision, allocatable :: B(:, :)
        integer :: j
        allocate (B(n, nrhs))
        call magmaf_dgetmatrix(n, nrhs, dB, n, B, n, queue)
        do j = 1, nrhs
            B(:, j) = abs(B(:, j) - exact_column(j, steps))
        end do
        print '(a, i0, a, es8.1)', 'largest error after ', steps, ' steps', maxval(B)
        if (.not. all(B < 1d-14*n)) error stop 'wrong solution'
    end subroutine

    subroutine check(status)
        integer, intent(in) :: status
        character(200) :: message
        if (status == MAGMA_SUCCESS) return
        call magmaf_strerror(status, message)
        error stop trim(message)
    end subroutine

    integer function size_argument(position, otherwise)
        integer, intent(in) :: position, otherwise
        character(20) :: text
        size_argument = otherwise
        call get_command_argument(position, text)
        if (text /= '') read (text, *) size_argument
        if (size_argument < 1) call check(MAGMA_ERR_ILLEGAL_VALUE)
    end function

end program
