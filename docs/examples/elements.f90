! Solves with the mass matrices of many finite elements at once, through arrays of pointers.
program elements
    use magma
    implicit none
    integer, parameter :: n = 10, count = 500
    double precision, save :: M(n, n, count), b(n, count)
    integer(magma_devptr_t) :: queue, dM, db, dinfo, M_array, b_array
    integer :: i, e, infos(count), status

    do e = 1, count
        M(:, :, e) = 1d0/e
        do i = 1, n
            M(i, i, e) = 2d0/e
        end do
        b(:, e) = sum(M(:, :, e), dim=2) ! so that x = (1, ..., 1)
    end do

    call magmaf_queue_create(0, queue)
    if (magmaf_dmalloc(dM, size(M)) /= 0) error stop 'no device memory'
    if (magmaf_dmalloc(db, size(b)) /= 0) error stop 'no device memory'
    if (magmaf_imalloc(dinfo, count) /= 0) error stop 'no device memory'
    if (magmaf_malloc(M_array, count*storage_size(dM)/8) /= 0) error stop 'no device memory'
    if (magmaf_malloc(b_array, count*storage_size(db)/8) /= 0) error stop 'no device memory'
    call magmaf_dsetvector(size(M), M, 1, dM, 1, queue)
    call magmaf_dsetvector(size(b), b, 1, db, 1, queue)

    call magmaf_dset_pointer(M_array, dM, n, 0, 0, n*n, count, queue)
    call magmaf_dset_pointer(b_array, db, n, 0, 0, n, count, queue)
    call magmaf_dposv_batched('L', n, 1, M_array, n, b_array, n, dinfo, count, queue)
    call magmaf_igetvector(count, dinfo, 1, infos, 1, queue)
    call magmaf_dgetvector(size(b), db, 1, b, 1, queue)

    status = magmaf_free(dM)
    status = magmaf_free(db)
    status = magmaf_free(dinfo)
    status = magmaf_free(M_array)
    status = magmaf_free(b_array)
    call magmaf_queue_destroy(queue)

    print '(a, es8.1)', 'largest error =', maxval(abs(b - 1))
    if (any(infos /= 0) .or. .not. all(abs(b - 1) < 1d-13)) error stop 'wrong solution'
end program
