"""SHAP values for the default model, which must answer while a user types.

This is the shap library's permutation method with all rows in a few large calls. The library's own compiles
for seconds in each process and calls the model row by row; docs/model.md has the times.
"""

import numpy as np
import pandas as pd

from ml.explain.shapley import Explanation, Predict, mixed_rows, typical_rows
from ml.threads import thread_map

ROWS_PER_CALL = 10_000


def batched_shapley_values(
    predict: Predict, rows: pd.DataFrame, background: pd.DataFrame, seed: int = 0, references: int = 16
) -> Explanation:
    """Walk each background row to each explained row in a random order of the inputs, and in its reverse."""
    background = typical_rows(predict, background[rows.columns], references, seed)
    count, width = len(background), rows.shape[1]
    turn = np.random.default_rng(seed).random((count, width)).argsort(axis=1)
    turn = np.concatenate([turn, width - 1 - turn])  # per walk, the step at which each input is switched
    switched = turn[:, None, :] < np.arange(width + 1)[None, :, None]
    start = np.tile(np.arange(count), 2)[:, None]
    both = pd.concat([background, rows], ignore_index=True)
    codes = np.column_stack([pd.factorize(column)[0] for _, column in both.items()])

    def walk(part: np.ndarray) -> np.ndarray:
        source = np.where(switched, count + part[:, None, None, None], start[..., None]).reshape(-1, width)
        # Walks share their ends, and stand still at an input that two rows share. Each mix is predicted once.
        mixes = np.take_along_axis(codes, source, axis=0)
        _, distinct, places = np.unique(mixes, axis=0, return_index=True, return_inverse=True)
        predicted = np.asarray(predict(mixed_rows(both, source[distinct])), float)
        return predicted[places].reshape(len(part), 2 * count, width + 1)

    calls = len(rows) * switched[..., 0].size // ROWS_PER_CALL + 1
    walks = np.concatenate(thread_map(walk, np.array_split(np.arange(len(rows)), calls)))
    values = np.take_along_axis(np.diff(walks), turn[None], axis=2).mean(axis=1)
    base = float(walks[0, :count, 0].mean())
    return Explanation(rows, pd.DataFrame(values, rows.index, rows.columns), base, walks[:, 0, -1])
