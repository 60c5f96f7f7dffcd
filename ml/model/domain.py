"""Whether a mix is like those that were tested, and if not, why."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ml.model.bounds import Bound, Levels, bounds_of
from ml.model.kernel import squared_distances
from ml.model.points import Array, Points
from schemas.family import Family

MOST_RECIPES = 3000
USUAL_GAPS = 0.975  # the share of tested recipes that lie within the reach of another
LEAST_REACH = 0.75
UNTESTED_VARIANCE = 0.5  # of the target's, for a change in an input that never varied


@dataclass(frozen=True)
class Domain:
    limits: tuple[Bound, ...]
    recipes: Array  # tested, as scaled inputs
    reach: float  # how far from the nearest of those a mix may lie

    @classmethod
    def fit(
        cls, rows: pd.DataFrame, points: Points, family: Family, names: tuple[str, ...], seed: int
    ) -> Self:
        distinct = np.flatnonzero(~pd.DataFrame(points.x).assign(any=0).duplicated().to_numpy())
        kept = distinct[np.sort(np.random.default_rng(seed).permutation(len(distinct))[:MOST_RECIPES])]
        mix = pd.factorize(rows["mix_group"])[0][kept]
        gaps = np.where(mix[:, None] == mix, np.inf, squared_distances(points.x[kept], points.x[kept])).min(
            axis=1
        )
        reach = float(np.sqrt(np.quantile(np.nan_to_num(gaps, posinf=0), USUAL_GAPS)))
        return cls(tuple(bounds_of(rows, family, names)), points.x[kept], max(reach, LEAST_REACH))

    def distances(self, features: pd.DataFrame, points: Points) -> np.ndarray:
        """A column for each limit, then one for the nearest tested recipe. One or less is inside."""
        nearest = np.empty(len(points))
        for start in range(0, len(points), 256):
            nearest[start : start + 256] = squared_distances(points.x[start : start + 256], self.recipes).min(
                axis=1
            )
        return np.column_stack(
            [*(limit.distance(features) for limit in self.limits), nearest**0.5 / self.reach]
        )

    def untested_variance(self, features: pd.DataFrame, seen: tuple[str, ...]) -> np.ndarray:
        """Doubt from changing inputs that the model does not use, because they never varied."""
        variance = np.zeros(len(features))
        for limit in self.limits:
            if limit.name not in seen:
                excess = np.maximum(limit.distance(features) - 1, 0)
                variance += UNTESTED_VARIANCE * (
                    excess if isinstance(limit, Levels) else np.tanh(excess / 25) ** 2
                )
        return variance

    def reasons(self, features: pd.DataFrame, distances: np.ndarray) -> list[str]:
        found: list[list[str]] = [[] for _ in range(len(features))]
        for limit, distance in zip(self.limits, distances.T, strict=False):
            if (outside := np.flatnonzero(distance > 1)).size:
                for row, reason in zip(outside, limit.reasons(features.iloc[outside]), strict=True):
                    found[row].append(reason)
        for row in np.flatnonzero(distances[:, -1] > 1):
            gap = f"the nearest tested mix is {distances[row, -1]:.2f} times as far as tested mixes lie apart"
            found[row] = found[row] or [gap]
        return ["; ".join(reasons) for reasons in found]
