"""The feature selection as a scikit-learn transformer."""

from functools import partial
from typing import Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

from ml.folds import Fold
from ml.papers.collinearity import EXACT, collinearity_table
from ml.papers.protocol import Selection
from ml.papers.selection import choice
from ml.papers.selection.nsga import best_layers, evolve
from ml.papers.selection.objectives import DIRECTIONS, NAMES, Objectives, Scorer, Subset
from ml.parallel import parallel_map

SHORTLIST_LAYERS = 3  # a small forest's noise can push a true member of the front this far back


class NsgaSelector(TransformerMixin, BaseEstimator):
    """One search serves every scenario, since weights only choose from its front.

    The search runs on a small forest, and the best few fronts are scored again by the full one. With `exact`,
    the front that results is scored once more by scikit-learn's forest. Columns must be numbers that vary.
    """

    def __init__(
        self, settings: Selection, cv: list[Fold], exact: bool = True, random_state: int = 0
    ) -> None:
        self.settings = settings
        self.cv = cv
        self.exact = exact
        self.random_state = random_state

    def fit(self, x: pd.DataFrame, y: np.ndarray) -> Self:
        settings = self.settings
        scorer = Scorer(x, np.asarray(y, float), self.cv, settings.trees, self.random_state)
        screen = partial(scorer.quick, trees=settings.screen_trees)
        scored, history = evolve(screen, x.shape[1], settings, self.random_state)
        scored = {subset: scorer.quick(subset) for subset in best_layers(scored, SHORTLIST_LAYERS)}
        if self.exact:
            shortlist = best_layers(scored)
            scored = dict(zip(shortlist, parallel_map(scorer.exact, shortlist), strict=True))
        self.subsets_ = sorted(best_layers(scored), key=scored.__getitem__)

        names = [x.columns[list(subset)].tolist() for subset in self.subsets_]
        front = _front_table(self.subsets_, names, scored)
        scores = choice.scenario_scores(front, settings.scenarios)
        scores["rule_used"] = scores["rule"] == settings.rule
        chosen = scores[scores["chosen"] & scores["rule_used"]].set_index("scenario")["solution"]
        stability = choice.stability({s: names[n - 1] for s, n in chosen.items()}, settings.min_features)
        self.selected_ = x.columns[x.columns.isin(stability["feature"][stability["consensus"]])].tolist()
        self.tables_ = {
            "selection_front": front,
            "selection_scores": scores,
            "selection_best": choice.best_per_objective(front),
            "selection_stability": stability,
            "selection_convergence": _convergence_table(history),
            "selection_vif": collinearity_table(x[self.selected_]),
        }
        return self

    def transform(self, x: pd.DataFrame) -> pd.DataFrame:
        return x[self.selected_]


def _front_table(
    subsets: list[Subset], names: list[list[str]], scored: dict[Subset, Objectives]
) -> pd.DataFrame:
    table = pd.DataFrame([scored[subset] for subset in subsets], columns=NAMES).replace(EXACT, np.inf)
    table.insert(0, "solution", table.index + 1)
    return table.assign(size=list(map(len, subsets)), features=list(map(", ".join, names)))


def _convergence_table(history: list[np.ndarray]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "generation": generation,
            "objective": name,
            "best": sign * max(sign * values),
            "median": np.median(values),
        }
        for generation, population in enumerate(history)
        for name, sign, values in zip(NAMES, DIRECTIONS, population.T, strict=True)
    )
