"""From a table in the user's units to a learner's matrix, and the whole pipeline around a learner."""

from dataclasses import dataclass, replace
from typing import Any, Self

import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import TransformedTargetRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from ml.papers.parts.catalogue import IMPUTERS, LEARNERS, Params
from ml.papers.parts.screening import Screen
from ml.papers.protocol import Screening


class EncodeText(TransformerMixin, BaseEstimator):
    """A 0/1 column named `field=value` for each common text value but the commonest, which they imply."""

    def __init__(self, max_values: int = 8) -> None:
        self.max_values = max_values

    def fit(self, x: pd.DataFrame, y: object = None) -> Self:
        self.values_ = {
            name: x[name].value_counts().sort_index().nlargest(self.max_values).index.tolist()[1:]
            for name in x.select_dtypes(exclude="number")
        }
        return self

    def transform(self, x: pd.DataFrame) -> pd.DataFrame:
        columns = {
            f"{name}={value}": x[name].eq(value).astype(float).where(x[name].notna())
            for name, values in self.values_.items()
            for value in values
        }
        return x.drop(columns=list(self.values_)).assign(**columns)


def mice(random_state: int, **params: Any) -> BaseEstimator:
    """Chained equations: each incomplete feature is regressed on the others, in turn."""
    from sklearn.experimental import enable_iterative_imputer  # noqa: F401
    from sklearn.impute import IterativeImputer

    return IterativeImputer(skip_complete=True, random_state=random_state, **params)


@dataclass(frozen=True)
class Recipe:
    """All that defines a pipeline but its hyperparameters, which are named `imputer__x` and `learner__x`."""

    imputer: str
    learner: str
    scaling: str = "z-score"
    screening: Screening | None = None
    columns: tuple[str, ...] | None = None  # the selected features; None for all
    seed: int = 0

    def preparation(self, params: Params) -> Pipeline:
        return Pipeline(
            [
                ("encode", EncodeText()),
                ("screen", _screen(self.screening, self.columns)),
                ("scale", self._scaler(1)),  # before imputing, so that kNN's distances weigh features alike
                ("impute", IMPUTERS[self.imputer].build(params_of("imputer", params), self.seed)),
            ]
        )

    def regressor(self, params: Params) -> TransformedTargetRegressor:
        """The learner sees a scaled target, and answers in the target's own unit."""
        learner = LEARNERS[self.learner].build(params_of("learner", params), self.seed)
        return TransformedTargetRegressor(learner, transformer=self._scaler(10), check_inverse=False)

    def pipeline(self, params: Params) -> Pipeline:
        return Pipeline([*self.preparation(params).steps, ("learn", self.regressor(params))])

    def reseeded(self, step: int) -> Self:
        return replace(self, seed=self.seed + step)

    def _scaler(self, top: int) -> BaseEstimator:
        return StandardScaler() if self.scaling == "z-score" else MinMaxScaler((0, top))


def screened(x: pd.DataFrame, screening: Screening | None) -> pd.DataFrame:
    """The columns that are left after encoding and screening, with their gaps and in their own units."""
    return _screen(screening).fit_transform(EncodeText().fit_transform(x))


def _screen(screening: Screening | None, among: tuple[str, ...] | None = None) -> Screen:
    if screening is None:
        return Screen(among=among)
    return Screen(screening.max_correlation, screening.max_missing, among)


def params_of(step: str, params: Params) -> Params:
    prefix = f"{step}__"
    return {name.removeprefix(prefix): value for name, value in params.items() if name.startswith(prefix)}
