"""An ordinary NumPy and SciPy program, which knows nothing of Basalt."""

import numpy as np
import scipy.linalg

n = 500
G = np.random.default_rng(0).standard_normal((n, n))
A = G @ G.T + n * np.eye(n)

L = np.linalg.cholesky(A)  # dpotrf
np.testing.assert_allclose(L @ L.T, A, atol=1e-10)

H = A + 1j * (G - G.T)
x = scipy.linalg.cho_solve(scipy.linalg.cho_factor(H), H.sum(axis=1))  # zpotrf and zpotrs
np.testing.assert_allclose(x, 1, atol=1e-12)
print("NumPy's factor and SciPy's solution are right")
