"""The learners and imputers that a protocol can name, with their search spaces."""

from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from inspect import signature
from typing import Any, NamedTuple, Self

import pydantic

Value = bool | int | float | str | None
Params = dict[str, Value]


class Range(pydantic.BaseModel, extra="forbid", frozen=True):
    """Whole numbers if both ends are."""

    low: int | pydantic.FiniteFloat
    high: int | pydantic.FiniteFloat
    log: bool = False

    @pydantic.model_validator(mode="after")
    def _is_ordered(self) -> Self:
        if self.low >= self.high or (self.log and self.low <= 0):
            raise ValueError("low must be under high, and above 0 on a log scale")
        return self

    @property
    def whole(self) -> bool:
        return isinstance(self.low, int) and isinstance(self.high, int)

    def at(self, share: float) -> float:
        """The value this far along the range."""
        if self.log:
            value = self.low * (self.high / self.low) ** share
        else:
            value = self.low + (self.high - self.low) * share
        return round(value) if self.whole else min(value, self.high)


Space = dict[str, Range | list[Value]]


class Extra(NamedTuple):
    """An optional install, and a module that it brings."""

    name: str
    module: str


@dataclass(frozen=True)
class Part:
    """A search starts from the middle of each range and the first of each list: the best guess."""

    path: str  # imported late: most runs need few of these libraries
    space: Space = field(default_factory=dict)
    fixed: dict[str, Any] = field(default_factory=dict)
    seeded: bool = True
    takes_missing: bool = False
    most_rows: int | None = None  # where memory grows with the square of the rows
    extra: Extra | None = None

    @property
    def installed(self) -> bool:
        return self.extra is None or find_spec(self.extra.module) is not None

    @property
    def library_version(self) -> str:
        """Empty for our own parts."""
        return getattr(import_module(self.path.partition(".")[0]), "__version__", "")

    def settings(self) -> set[str]:
        """The names that a space may use. XGBoost and LightGBM would accept a misspelt one in silence."""
        default = self.build({}, 0)
        return {*default.get_params(), *signature(type(default)).parameters}

    def build(self, params: Params, seed: int) -> Any:
        module, _, name = self.path.rpartition(".")
        seeding = {"random_state": seed} if self.seeded else {}
        return getattr(import_module(module), name)(**(self.fixed | seeding | params))


def _linear(low: float, high: float) -> Range:
    return Range(low=low, high=high)


def _log(low: float, high: float) -> Range:
    return Range(low=low, high=high, log=True)


_BOOSTING: Space = {"n_estimators": _log(100, 600), "learning_rate": _log(0.02, 0.3)}
_FOREST: Space = {"max_features": [1.0, 0.7, 0.4], "min_samples_leaf": [1, 2, 4], "max_depth": [None, 8, 14]}

LEARNERS = {
    "catboost": Part(
        "catboost.CatBoostRegressor",
        _BOOSTING
        | {"learning_rate": _log(0.04, 0.4), "depth": _linear(3, 7), "l2_leaf_reg": _log(0.1, 10.0)},
        {"thread_count": 1, "verbose": False, "allow_writing_files": False},
        takes_missing=True,
    ),
    "xgboost": Part(
        "xgboost.XGBRegressor",
        _BOOSTING
        | {
            "max_depth": _linear(2, 7),
            "min_child_weight": _log(1, 10),
            "subsample": _linear(0.5, 1.0),
            "colsample_bytree": _linear(0.4, 1.0),
            "reg_lambda": _log(0.1, 10.0),
        },
        {"n_jobs": 1},
        takes_missing=True,
    ),
    "lightgbm": Part(
        "lightgbm.LGBMRegressor",
        _BOOSTING
        | {
            "num_leaves": _log(4, 48),
            "min_child_samples": _log(2, 20),
            "subsample": _linear(0.5, 1.0),
            "colsample_bytree": _linear(0.4, 1.0),
            "reg_lambda": _log(0.1, 10.0),
        },
        {"n_jobs": 1, "verbose": -1, "subsample_freq": 1, "deterministic": True, "force_col_wise": True},
        takes_missing=True,
    ),
    "gradient_boosting": Part(
        "sklearn.ensemble.GradientBoostingRegressor",
        _BOOSTING
        | {"max_depth": _linear(2, 6), "min_samples_leaf": _log(1, 10), "subsample": _linear(0.5, 1.0)},
    ),
    "extra_trees": Part("sklearn.ensemble.ExtraTreesRegressor", _FOREST, takes_missing=True),
    "random_forest": Part("sklearn.ensemble.RandomForestRegressor", _FOREST, takes_missing=True),
    "decision_tree": Part(
        "sklearn.tree.DecisionTreeRegressor",
        {"max_depth": _linear(3, 20), "min_samples_leaf": _log(1, 8)},
        takes_missing=True,
    ),
    "svr": Part(
        "sklearn.svm.SVR",
        {
            "C": _log(0.5, 200.0),
            "gamma": _log(0.01, 3.0),
            "epsilon": _log(0.01, 0.3),
            "kernel": ["rbf", "linear"],
        },
        {"max_iter": 200_000},
        seeded=False,
    ),
    "mlp": Part(
        "sklearn.neural_network.MLPRegressor",
        {"hidden_layer_sizes": _log(8, 96), "alpha": _log(0.003, 3.0), "activation": ["tanh", "relu"]},
        {"solver": "lbfgs", "max_iter": 300},  # converges far sooner than Adam on tables this small
    ),
    "k_neighbors": Part(
        "sklearn.neighbors.KNeighborsRegressor",
        {"n_neighbors": _log(1, 16), "weights": ["distance", "uniform"], "p": [2, 1]},
        {"algorithm": "brute"},
        seeded=False,
    ),
    "lasso": Part("sklearn.linear_model.Lasso", {"alpha": _log(1e-4, 1.0)}),
    "elastic_net": Part(
        "sklearn.linear_model.ElasticNet", {"alpha": _log(1e-4, 1.0), "l1_ratio": _linear(0.05, 0.95)}
    ),
    "ridge": Part("sklearn.linear_model.Ridge", {"alpha": _log(1e-3, 1e3)}),
    "linear": Part("sklearn.linear_model.LinearRegression", seeded=False),
    "tabnet": Part(
        "ml.papers.parts.tabnet.TabNet",
        {
            "width": _log(8, 32),
            "steps": [1, 2, 3],
            "updates": _log(150, 600),
            "learning_rate": _log(0.01, 0.08),
            "sparsity": _log(1e-5, 1e-2),
        },
        extra=Extra("tabnet", "pytorch_tabnet"),
    ),
    "gaussian_process": Part(
        "ml.papers.parts.gaussian_process.GaussianProcess", seeded=False, most_rows=5000
    ),
}

IMPUTERS = {
    "simple": Part("sklearn.impute.SimpleImputer", {"strategy": ["median", "mean"]}, seeded=False),
    "zero": Part(
        "sklearn.impute.SimpleImputer", fixed={"strategy": "constant", "fill_value": 0}, seeded=False
    ),
    "knn": Part(
        "sklearn.impute.KNNImputer", {"n_neighbors": [5, 3, 10]}, {"weights": "distance"}, seeded=False
    ),
    "mice": Part("ml.papers.parts.preparation.mice"),
    "none": Part("sklearn.preprocessing.FunctionTransformer", seeded=False),
}

PARTS = LEARNERS | IMPUTERS
