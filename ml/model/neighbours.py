"""The tested mixes that are most like a given one."""

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from ml.model.encoding import Encoder

AGE_WEIGHT = 0.2  # the recipe decides; age chooses among that recipe's results
RESULTS_PER_MIX = 12


class Neighbours:
    def __init__(self, encoder: Encoder, rows: pd.DataFrame) -> None:
        self._encoder, self._rows = encoder, rows
        self._tree = KDTree(self._places(rows), balanced_tree=False)

    def _places(self, features: pd.DataFrame) -> np.ndarray:
        points, _ = self._encoder.encode(features)
        return np.column_stack([points.x, AGE_WEIGHT * points.clock])

    def nearest(self, features: pd.DataFrame, count: int) -> pd.DataFrame:
        """For each `row` (from 1), the nearest result of each of `count` different mixes, nearest first."""
        asked = min(len(self._rows), 1 if count == 1 else count * RESULTS_PER_MIX)
        distance, position = self._tree.query(self._places(features), k=list(range(1, asked + 1)))
        row = np.repeat(np.arange(len(features)), asked) + 1
        mixes = (
            self._rows[["study", "mix_group"]].iloc[position.ravel()].assign(row=row).reset_index(drop=True)
        )
        kept = mixes.drop_duplicates().groupby("row").head(count).index
        found = self._rows.iloc[position.ravel()[kept]].reset_index(drop=True)
        return pd.concat(
            [pd.DataFrame({"row": row[kept], "distance": distance.ravel()[kept]}), found], axis=1
        )
