"""SciPy's routines for band matrices, in double precision, real and complex."""

import numpy as np
import scipy.linalg

n = 60
random = np.random.default_rng(0)


def expect_close(a: np.ndarray, b: np.ndarray) -> None:
    np.testing.assert_allclose(a, b, rtol=0, atol=1e-10)


def packed(A: np.ndarray, below: int, above: int) -> np.ndarray:
    return np.array([np.pad(A.diagonal(k), (max(k, 0), max(-k, 0))) for k in range(above, -below - 1, -1)])


for imaginary in (0, 1j):
    full = random.standard_normal((n + 1, n)) + imaginary * random.standard_normal((n + 1, n))
    A, b = np.triu(np.tril(full[:n], 5), -3), full[n]
    expect_close(A @ scipy.linalg.solve_banded((3, 5), packed(A, 3, 5), b), b)

    H = A @ A.conj().T + np.eye(n)
    for lower, band in ((True, packed(H, 8, 0)), (False, packed(H, 0, 8))):
        expect_close(H @ scipy.linalg.solveh_banded(band, b, lower=lower), b)
        factor = scipy.linalg.cholesky_banded(band, lower=lower)
        expect_close(H @ scipy.linalg.cho_solve_banded((factor, lower), b), b)
