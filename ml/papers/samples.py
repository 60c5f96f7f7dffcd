"""The rows that a protocol works on."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ml.model.targets import features_for, training_rows
from ml.papers.protocol import Protocol
from ml.results import Dataset

LABELS = ["record_id", "mix_group", "study", "trainable"]


@dataclass(frozen=True)
class Samples:
    x: pd.DataFrame  # in the user's units, with text and gaps
    y: np.ndarray
    labels: pd.DataFrame

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: np.ndarray) -> "Samples":
        return Samples(self.x.iloc[rows], self.y[rows], self.labels.iloc[rows])


def protocol_samples(dataset: Dataset, target: str, protocol: Protocol) -> Samples:
    rows = training_rows(dataset, target).assign(trainable=True)
    if protocol.keep_interpolated and (every := dataset.all_rows) is not None:
        flags = every["flags"].astype("str")
        interpolated = (
            flags.str.contains("interpolated")
            & ~flags.str.contains("duplicate|copy|impossible_value")
            & ~every["trainable"]
            & every[target].notna()
            & every["simulated"].isin(rows["simulated"].unique())
        )
        rows = every[every["record_id"].isin(rows["record_id"]) | interpolated].reset_index(drop=True)
    family = replace(dataset.family, features=tuple(protocol.features_of(dataset.family)))
    types = {n: float if family.field(n).kind == "number" else "str" for n in features_for(family, target)}
    return Samples(
        rows.reindex(columns=list(types)).astype(types), rows[target].to_numpy(float), rows[LABELS]
    )


def at_most(count: int, samples: Samples, seed: int) -> Samples:
    """A random sample of mixes, all whole but the last."""
    mix, names = pd.factorize(samples.labels["mix_group"], sort=True)
    order = np.argsort(np.random.default_rng(seed).permutation(len(names))[mix], kind="stable")
    return samples.take(np.sort(order[:count]))
