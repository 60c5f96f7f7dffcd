"""A Gaussian process conditioned on results."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ml.model.factor import Factor
from ml.model.kernel import Kernel
from ml.model.points import Array, Points
from ml.threads import one_thread, thread_map

CHUNK_ROWS = 128  # keeps the working arrays in the processor's cache


def _in_chunks(work: Callable[[Points], np.ndarray], points: Points) -> np.ndarray:
    """`work` on all the points, taken in order of study so that a chunk meets few studies' own terms."""
    order = np.argsort(points.study, kind="stable")
    chunks = np.array_split(order, 1 + len(order) // CHUNK_ROWS)
    return np.concatenate(thread_map(work, map(points.take, chunks)))[np.argsort(order)]


def _factorise(kernel: Kernel, points: Points, factor: Factor, done: int = 0) -> Factor:
    """The factor of all the points, from that of the first `done`."""
    for start in range(done, len(points), CHUNK_ROWS):
        chunk = points.take(slice(start, start + CHUNK_ROWS))
        covariance = kernel.covariance(chunk, points.take(slice(start + CHUNK_ROWS)))
        covariance[:, start:] += np.diag(kernel.noise[chunk.study])
        factor = factor.extended(covariance)
    return factor


@dataclass(frozen=True)
class Process:
    kernel: Kernel
    points: Points
    latent: Array
    weights: Array
    limits: Array  # the least and greatest of each input

    @classmethod
    def condition(cls, kernel: Kernel, points: Points, latent: np.ndarray) -> Self:
        factor = _factorise(kernel, points, Factor())
        limits = np.array([points.x.min(axis=0), points.x.max(axis=0)])
        return cls(kernel, points, latent, factor.solve(latent), limits).knowing(factor)

    @cached_property
    def factor(self) -> Factor:
        """No field, since it is too large for JSON and follows from the rest."""
        with one_thread():
            return _factorise(self.kernel, self.points, Factor())

    def knowing(self, factor: Factor) -> Self:
        """Spares working out the factor."""
        vars(self)["factor"] = factor
        return self

    @cached_property
    def _knot_weights(self) -> np.ndarray:
        return (self.weights[:, None] * self.kernel.age_basis(self.points.clock)) @ self.kernel.ageing[0]

    def within_range(self, points: Points, margin: float) -> Points:
        """With each input held to its tested range, widened on both sides by a share of itself."""
        low, high = self.limits
        return replace(points, x=np.clip(points.x, low - margin * (high - low), high + margin * (high - low)))

    def curves(self, points: Points, terms: tuple[int, ...]) -> np.ndarray:
        """The part of the mean that some terms give, at every knot in age."""

        def of_chunk(chunk: Points) -> np.ndarray:
            curves = np.zeros((len(chunk), len(self.kernel.knots)))
            for index in terms:
                linked, likeness = self.kernel.term_likeness(index, chunk, self.points)
                curves += likeness @ self._knot_weights[index][linked]
            return curves

        return _in_chunks(of_chunk, points)

    def variances(self, points: Points) -> tuple[np.ndarray, np.ndarray]:
        """The variance of the true mean, and the scatter of one test about it."""

        def explained(chunk: Points) -> np.ndarray:
            whitened = self.factor.whiten(self.kernel.covariance(chunk, self.points))
            return np.einsum("ij,ij->i", whitened, whitened)

        signal, scatter = self.kernel.prior_variances(points)
        return np.maximum(signal - _in_chunks(explained, points), 1e-9), scatter

    def given(self, points: Points, latent: np.ndarray | None) -> Self:
        """With more results, or with results still to come, which are taken to fall on the mean."""
        if latent is None:
            latent = self.kernel.covariance(points, self.points) @ self.weights
        points = replace(points, batch=self.points.batch.max() + 1 + np.arange(len(points)))
        points, latent = self.points.join(points), np.append(self.latent, latent)
        factor = _factorise(self.kernel, points, self.factor, done=len(self.points))
        return replace(self, points=points, latent=latent, weights=factor.solve(latent)).knowing(factor)
