"""A Cholesky factor that grows a band of rows at a time.

Unlike LAPACK's, it takes more results without starting again, and its solves let other threads run.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import cholesky, solve_triangular


@dataclass(frozen=True)
class Factor:
    """Of a covariance L Lᵀ. Each band is one step of forward substitution in L, as a matrix."""

    bands: tuple[np.ndarray, ...] = ()

    @classmethod
    def from_bytes(cls, data: bytes, shapes: tuple[tuple[int, ...], ...]) -> Self:
        parts = np.split(np.frombuffer(data, "<f8"), np.cumsum(np.prod(shapes, axis=1))[:-1])
        return cls(tuple(part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)))

    def to_bytes(self) -> bytes:
        return b"".join(band.astype("<f8").tobytes() for band in self.bands)

    def extended(self, covariance: np.ndarray) -> Self:
        """With more rows, given their covariance with the earlier rows and then with each other."""
        count = len(covariance)
        left = self.whiten(covariance[:, :-count])
        corner = cholesky(covariance[:, -count:] - left @ left.T, lower=True, check_finite=False)
        inverse = solve_triangular(corner, np.eye(count), lower=True, check_finite=False)
        return type(self)((*self.bands, np.hstack([-inverse @ left, inverse])))

    def whiten(self, rows: np.ndarray) -> np.ndarray:
        """L⁻¹ times each row."""
        rows = rows.copy()
        for band in self.bands:
            count, end = band.shape
            rows[..., end - count : end] = rows[..., :end] @ band.T
        return rows

    def solve(self, values: np.ndarray) -> np.ndarray:
        """The covariance's inverse times `values`."""
        values = self.whiten(values)
        for band in reversed(self.bands):
            count, end = band.shape
            step = values[end - count : end] @ band
            values[end - count : end] = 0
            values[:end] += step
        return values
