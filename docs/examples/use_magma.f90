! Factors a matrix in device memory, and solves with the factor while it is still there.
program use_magma
    use magma
    implicit none
    integer, parameter :: n = 500
    double precision, save :: A(n, n), b(n)
    integer(magma_devptr_t) :: queue, dA, db
    integer :: i, j, info

    do j = 1, n
        do i = 1, n
            A(i, j) = 1d0/(i + j)
        end do
        A(j, j) = n
        b(j) = sum(A(:, j)) ! so that x = (1, ..., 1)
    end do

    call magmaf_init()
    call magmaf_queue_create(0, queue)
    if (magmaf_dmalloc(dA, n*n) /= 0) error stop 'no device memory'
    if (magmaf_dmalloc(db, n) /= 0) error stop 'no device memory'

    call magmaf_dsetmatrix(n, n, A, n, dA, n, queue)
    call magmaf_dsetvector(n, b, 1, db, 1, queue)
    call magmaf_dpotrf_gpu('L', n, dA, n, info)
    if (info /= 0) error stop 'dpotrf failed'
    call magmaf_dpotrs_gpu('L', n, 1, dA, n, db, n, info)
    call magmaf_dgetvector(n, db, 1, b, 1, queue)

    info = magmaf_free(dA)
    info = magmaf_free(db)
    call magmaf_queue_destroy(queue)
    call magmaf_finalize()

    print '(a, es8.1)', 'largest error =', maxval(abs(b - 1))
    if (.not. all(abs(b - 1) < 1d-11)) error stop 'wrong solution'
end program
