"""What a family expects of a target before any test: the model of schemas/families/<name>/trends.yml."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pandas as pd

from ml.suggest.coordinates import DECIMALS, rank
from schemas.design import Declared, read_declaration


class Trends(Declared):
    """Changes in the natural logarithm of the target, by field."""

    per_unit: dict[str, float] = {}
    per_doubling: dict[str, float] = {}
    per_range: dict[str, float] = {}  # from the lowest candidate to the highest
    per_choice: dict[str, dict[str, float]] = {}
    variation: float = 1.0  # how much the target varies among mixes, beside compressive strength

    def effects(self, rows: pd.DataFrame, usual: pd.DataFrame) -> np.ndarray:
        """A column for each trend: what it adds in each row, beside the usual mix. Zero where unknown."""
        effects = []
        for (slope, values), (_, others) in zip(
            self._terms(rows, usual), self._terms(usual, usual), strict=True
        ):
            # A straight line is not to be trusted far outside the usual mixes.
            reach = 3 * others.std() if others.round(DECIMALS).nunique() > 1 else np.inf
            effects.append(slope * (values - others.mean()).clip(-reach, reach).fillna(0).to_numpy())
        return np.reshape(effects, (len(effects), len(rows))).T

    def _terms(self, rows: pd.DataFrame, usual: pd.DataFrame) -> Iterator[tuple[float, pd.Series]]:
        for name, slope in self.per_unit.items():
            yield slope, rows[name].astype(float)
        for name, slope in self.per_doubling.items():
            yield slope, np.log2(rows[name].astype(float))
        for name, slope in self.per_range.items():
            yield slope, rank(rows[name], usual[name])
        for name, slopes in self.per_choice.items():
            yield from ((slope, (rows[name] == choice).astype(float)) for choice, slope in slopes.items())


@cache
def load_trends(family: str, target: str) -> Trends:
    """No trends at all for a target of the lab's own."""
    return Trends.model_validate(read_declaration(family, "trends.yml").get(target, {}))
