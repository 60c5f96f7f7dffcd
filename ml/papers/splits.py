"""Dividing rows into training and held-out parts, and each training part into inner folds."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import ks_2samp
from sklearn.model_selection import KFold, StratifiedKFold, train_test_split

from ml.folds import GROUP_COLUMNS, NEW_MIX, NEW_STUDY, Fold, grouped_folds
from ml.papers.parts.screening import outliers
from ml.papers.protocol import Protocol, Validation
from ml.papers.samples import Samples
from ml.results import NotEnoughData
from schemas.errors import PozzolanError

RANDOM_ROWS = "random rows"
BASELINE_FOLDS = "random rows (baseline folds)"
FINAL = "all rows"  # holds nothing out: it gives the model to explain, and no score
MIN_MIXES = 20
MOST_SPLIT_ROWS = 5_000_000  # each split has its own copy of the rows


@dataclass(frozen=True)
class Training:
    """All that a fit may see of a split."""

    x: pd.DataFrame
    y: np.ndarray
    folds: list[Fold]
    seed: int


@dataclass(frozen=True)
class Split:
    kind: str
    number: int
    training: Training
    held_out: Samples


def make_splits(samples: Samples, protocol: Protocol, seed: int) -> list[Split]:
    """Interpolated rows stay out of grouped folds, where they would give away the rows they lie between."""
    settings, everything = protocol.validation, np.arange(len(samples))
    _check_size(len(samples), settings)
    trainable = np.flatnonzero(samples.labels["trainable"])
    if (mixes := samples.labels["mix_group"].iloc[trainable].nunique()) < MIN_MIXES:
        where = " within max_rows" if len(samples) == protocol.max_rows else ""
        raise NotEnoughData(f"a protocol needs {MIN_MIXES} different mixes, and there are {mixes}{where}")

    plan: dict[str, list[Fold]] = {RANDOM_ROWS: []}
    strata = _strata(samples.y, round(1 / settings.held_out)) if settings.stratify else None
    for number in range(settings.random_splits):
        parts = train_test_split(
            everything, test_size=settings.held_out, random_state=seed + number, stratify=strata
        )
        plan[RANDOM_ROWS].append((np.sort(parts[0]), np.sort(parts[1])))
    if settings.baseline_folds:
        plan[BASELINE_FOLDS] = _row_folds(samples.y, settings.baseline_folds, settings.stratify, seed)
    for kind, count in ((NEW_MIX, settings.new_mix_folds), (NEW_STUDY, settings.new_study_folds)):
        folds = grouped_folds(samples.labels[GROUP_COLUMNS[kind]].iloc[trainable], count, seed)
        plan[kind] = [(trainable[train], trainable[test]) for train, test in folds]
    if any(samples.labels["mix_group"].iloc[train].nunique() < MIN_MIXES / 2 for train, _ in plan[NEW_STUDY]):
        del plan[NEW_STUDY]  # one study holds nearly everything
    plan[FINAL] = [(everything, everything[:0])]
    return [
        Split(kind, number, _training(samples.take(train), kind, protocol, seed + number), samples.take(test))
        for kind, folds in plan.items()
        for number, (train, test) in enumerate(folds)
    ]


def distribution_checks(splits: list[Split], target: str) -> pd.DataFrame:
    """The Kolmogorov-Smirnov test of each column between the two sides of each random split."""
    checks = []
    for split in (split for split in splits if split.kind == RANDOM_ROWS):
        train = split.training.x.assign(**{target: split.training.y}).select_dtypes("number")
        test = split.held_out.x.assign(**{target: split.held_out.y})
        for name in train:
            if train[name].nunique() > 1 and test[name].count():
                result = ks_2samp(train[name].dropna(), test[name].dropna(), method="asymp")
                checks.append((split.number, name, result.statistic, result.pvalue, result.pvalue > 0.05))
    return pd.DataFrame(checks, columns=["repeat", "feature", "statistic", "p_value", "alike"])


def _check_size(rows: int, settings: Validation) -> None:
    count = (
        settings.random_splits + settings.baseline_folds + settings.new_mix_folds + settings.new_study_folds
    )
    if count * rows > MOST_SPLIT_ROWS:
        raise PozzolanError(
            f"The protocol asks for {count:,} splits of {rows:,} rows, and splits times rows may be at most "
            f"{MOST_SPLIT_ROWS:,}. Lower its max_rows, or ask for fewer splits under validation."
        )


def _training(samples: Samples, kind: str, protocol: Protocol, seed: int) -> Training:
    """Outliers leave the training rows only. Inner folds ask the question that the outer split asks."""
    if protocol.screening and protocol.screening.outlier_sd:
        samples = samples.take(
            np.flatnonzero(~outliers(samples.x, protocol.screening.outlier_sd).any(axis=1))
        )
    count = protocol.validation.inner_folds
    if kind in (RANDOM_ROWS, BASELINE_FOLDS):
        folds = _row_folds(samples.y, count, protocol.validation.stratify, seed)
    elif kind == NEW_STUDY and samples.labels["study"].nunique() >= count:
        folds = grouped_folds(samples.labels["study"], count, seed)
    else:
        folds = grouped_folds(samples.labels["mix_group"], count, seed)
    return Training(samples.x, samples.y, folds, seed)


def _row_folds(y: np.ndarray, count: int, stratify: bool, seed: int) -> list[Fold]:
    count = min(count, len(y) // 2)
    kind = StratifiedKFold if stratify else KFold
    return list(kind(count, shuffle=True, random_state=seed).split(y, _strata(y, count)))


def _strata(y: np.ndarray, parts: int) -> np.ndarray:
    """Up to ten equal bands of the target, each with a row to spare for every part."""
    bands = int(np.clip(len(y) // (2 * parts), 1, 10))
    return np.argsort(np.argsort(y, kind="stable")) * bands // len(y)
