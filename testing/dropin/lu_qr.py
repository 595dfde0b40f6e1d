"""NumPy's and SciPy's routines that rest on LU and QR, in double precision, real and complex."""

import numpy as np
import scipy.linalg

m, n = 60, 25
random = np.random.default_rng(0)


def expect_close(a: np.ndarray, b: np.ndarray) -> None:
    np.testing.assert_allclose(a, b, rtol=0, atol=1e-10)


for imaginary in (0, 1j):
    tall = random.standard_normal((m, n)) + imaginary * random.standard_normal((m, n))
    A, b = tall[:n], tall[n]

    expect_close(A @ np.linalg.solve(A, b), b)
    expect_close(A @ np.linalg.inv(A), np.eye(n))
    expect_close(A @ scipy.linalg.solve(A, b), b)
    expect_close(A @ scipy.linalg.inv(A), np.eye(n))
    expect_close(A.T @ scipy.linalg.lu_solve(scipy.linalg.lu_factor(A), b, trans=1), b)

    for Q, R in (np.linalg.qr(tall), scipy.linalg.qr(tall), scipy.linalg.qr(tall.T)):
        expect_close(Q @ R, tall if len(Q) == m else tall.T)
        expect_close(Q.conj().T @ Q, np.eye(len(R)))

    # These reach Basalt from inside the LAPACK.
    U, s, Vh = np.linalg.svd(tall, full_matrices=False)
    expect_close(U * s @ Vh, tall)
    expect_close(np.linalg.lstsq(tall, tall @ b, rcond=None)[0], b)
