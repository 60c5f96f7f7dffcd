"""Dropping features and rows that would mislead a learner, and saying why."""

from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

from ml.results import NotEnoughData

MIN_SHARED_ROWS = 10  # a correlation over fewer rows than this is chance


class Screen(TransformerMixin, BaseEstimator):
    """Drops empty, constant, mostly missing and strongly correlated columns; `dropped_` holds the reasons.

    Of a correlated pair the more complete stays, and of two equally complete the one listed first.
    """

    def __init__(
        self, max_correlation: float = 1, max_missing: float = 1, among: tuple[str, ...] | None = None
    ) -> None:
        self.max_correlation = max_correlation
        self.max_missing = max_missing
        self.among = among

    def fit(self, x: pd.DataFrame, y: object = None) -> Self:
        # In a fold where no selected column varies, a learner is given the others rather than nothing.
        if self.among is not None and x.reindex(columns=list(self.among)).nunique().gt(1).any():
            x = x.reindex(columns=list(self.among))
        missing, varies = x.isna().mean(), x.max() > x.min()
        self.dropped_: dict[str, str] = {}
        for name in x:
            if missing[name] == 1:
                self.dropped_[name] = "never reported"
            elif not varies[name]:
                self.dropped_[name] = "the same in every row"
            elif missing[name] > self.max_missing:
                self.dropped_[name] = f"missing in {missing[name]:.0%} of rows"
        if self.max_correlation < 1:
            self._drop_correlated(x[missing.drop(list(self.dropped_)).sort_values(kind="stable").index])
        self.kept_ = [name for name in x if name not in self.dropped_]
        return self

    def transform(self, x: pd.DataFrame) -> pd.DataFrame:
        if not self.kept_:
            raise NotEnoughData("no feature both varies and is reported often enough in the training rows")
        return x.reindex(columns=self.kept_)

    def _drop_correlated(self, x: pd.DataFrame) -> None:
        correlation = x.corr(min_periods=MIN_SHARED_ROWS).fillna(0)
        kept: list[str] = []
        for name in x:
            strength = correlation.loc[name, kept].abs()
            if kept and strength.max() > self.max_correlation:
                twin = strength.idxmax()
                self.dropped_[name] = f"r = {correlation.loc[name, twin]:.2f} with {twin}"
            else:
                kept.append(name)


def outliers(x: pd.DataFrame, limit_sd: float) -> pd.DataFrame:
    """Which cells lie more than `limit_sd` deviations from their column's mean, on a log scale too.

    A value that fills most of a column is set aside, or every use of a rare ingredient would be an outlier.
    Without the log scale, so would every late age.
    """
    far = {}
    for name, values in x.select_dtypes("number").items():
        counts = values.value_counts()
        usual = counts.index[0] if len(counts) and counts.iloc[0] > counts.sum() / 2 else np.nan
        others = values.where(values != usual)
        scales = pd.DataFrame({"plain": others, "log": np.arcsinh(others)})  # a log that takes 0 and less
        far[name] = (scales - scales.mean()).abs().gt(limit_sd * scales.std()).all(axis=1)
    return pd.DataFrame(far, index=x.index, dtype=bool)
