"""A split's tuned candidates, their ensembles, and the choice among them by inner cross-validation."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.optimize import nnls
from sklearn.base import BaseEstimator
from sklearn.ensemble import VotingRegressor

from ml.papers.parts.catalogue import Params
from ml.papers.parts.preparation import Recipe
from ml.papers.splits import Training

BASELINE = "baseline forest"
CHOSEN = "chosen"


@dataclass(frozen=True)
class Candidate:
    features: str  # the feature set
    imputer: str
    learner: str
    members: list[tuple[float, Recipe, Params]]  # weighted pipelines
    out_of_fold: np.ndarray  # empty if not tuned
    fitted: np.ndarray
    predicted: np.ndarray
    curve: list[float] = field(default_factory=list)
    importances: dict[str, float] = field(default_factory=dict)
    refusal: str = ""

    @classmethod
    def of(cls, features: str, learner: str, recipe: Recipe, answer: dict[str, Any]) -> "Candidate":
        picks = answer["picks"]
        members = [(1 / len(picks), recipe.reseeded(n), params) for n, params in enumerate(picks)]
        arrays = {name: np.array(answer[name], float) for name in ("out_of_fold", "fitted", "predicted")}
        found: dict[str, Any] = arrays | {name: answer[name] for name in ("curve", "importances", "refusal")}
        return cls(features, recipe.imputer, learner, members, **found)

    def estimator(self) -> BaseEstimator:
        """The candidate as an unfitted scikit-learn model."""
        pipelines = [(str(n), recipe.pipeline(params)) for n, (_, recipe, params) in enumerate(self.members)]
        return VotingRegressor(pipelines, weights=[weight for weight, _, _ in self.members])


def ensemble(kind: str, members: list[Candidate], training: Training) -> Candidate:
    """Voting is the members' mean. Stacking weighs them by their out-of-fold predictions. Neither refits."""
    stacked = np.column_stack([member.out_of_fold for member in members])

    def weigh(rows: np.ndarray | slice) -> np.ndarray:
        if kind == "voting":
            return np.full(len(members), 1 / len(members))
        return _convex_weights(stacked[rows], training.y[rows])

    # The weights are cross-validated too, or stacking would win every choice by having seen the answers.
    out_of_fold = np.empty(len(stacked))
    for train, test in training.folds:
        out_of_fold[test] = stacked[test] @ weigh(train)
    weights = weigh(slice(None))
    return Candidate(
        members[0].features,
        members[0].imputer,
        kind,
        [
            (float(weight * share), recipe, params)
            for weight, member in zip(weights, members, strict=True)
            if weight > 0
            for share, recipe, params in member.members
        ],
        out_of_fold,
        weights @ [member.fitted for member in members],
        weights @ [member.predicted for member in members],
    )


def best(candidates: list[Candidate], training: Training) -> Candidate:
    tuned = [candidate for candidate in candidates if len(candidate.out_of_fold)]
    return min(tuned, key=lambda candidate: np.sum((candidate.out_of_fold - training.y) ** 2))


def _convex_weights(predictions: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The least-squares weights that are not negative and add up to 1."""
    errors = (predictions - y[:, None]) / (y.std() or 1)
    # The error is proportional to the weights' sum, so any pull towards a sum of 1 gives the right direction.
    weights = nnls(np.vstack([errors, np.ones(errors.shape[1])]), np.r_[np.zeros(len(y)), 1])[0]
    return weights / weights.sum()
