"""The one search path: tuning an imputer and a learner together on inner folds, by TPE or over a grid."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import prod

import numpy as np
import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution
from sklearn.model_selection import ParameterGrid

from ml.papers.parts.catalogue import Params, Range, Space
from ml.papers.parts.preparation import Recipe, params_of
from ml.papers.protocol import Search
from ml.papers.splits import Training
from ml.results import NotEnoughData
from schemas.errors import PozzolanError

# After one fold a trial may trail the best by this share of squared error. The allowance shrinks with each
# fold: the fewer rows remain, the less they can make up.
ALLOWANCE = 0.1


@dataclass(frozen=True)
class Tuned:
    picks: list[Params]  # the trials to average, the best first
    out_of_fold: np.ndarray  # of their average
    curve: list[float]  # the best inner RMSE after each trial
    fits: int
    refusal: str  # the learner's last objection to a trial's settings, if it had any


def tune(recipe: Recipe, training: Training, settings: Search) -> Tuned:
    race = _Race(recipe, training, settings.prune)
    space = joint_space(recipe, settings)
    with quietly():
        if settings.method == "grid" or _size(space) <= settings.trials:
            for params in _grid(space):
                race.run(params)
        else:
            _tpe(race, space, settings)
    if not race.finished:
        raise PozzolanError(
            f"{recipe.learner} after the imputer {recipe.imputer!r} could not be fitted: {race.refusal}. "
            "Check its entry under search.spaces in the protocol."
        )
    params, predictions = zip(*race.finished, strict=True)
    errors = np.array(predictions) - training.y
    picks = _greedy_picks(errors, settings.average)
    out_of_fold = training.y + errors[picks].mean(0)
    return Tuned([params[n] for n in picks], out_of_fold, race.curve, race.fits, race.refusal)


def _greedy_picks(errors: np.ndarray, count: int) -> list[int]:
    """Caruana's ensemble selection: add, again if need be, the trial that most lowers the average's error.

    On a small table the best trial owes much to luck, and trials that err differently make up for it.
    """
    picks: list[int] = []
    for _ in range(count):
        picks.append(int(np.square(errors[picks].sum(0) + errors).sum(1).argmin()))
    return picks


def joint_space(recipe: Recipe, settings: Search) -> Space:
    parts = {"imputer": recipe.imputer, "learner": recipe.learner}
    return {f"{step}__{name}": v for step, part in parts.items() for name, v in settings.space(part).items()}


def first_guess(space: Space) -> Params:
    return {
        name: values.at(0.5) if isinstance(values, Range) else values[0] for name, values in space.items()
    }


def most_trials(space: Space, settings: Search) -> int:
    return len(_grid(space)) if settings.method == "grid" else int(min(settings.trials, _size(space)))


@contextmanager
def quietly() -> Iterator[None]:
    """A search tries poor settings on purpose, so warnings about convergence tell the user nothing."""
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        yield


class _Race:
    """Runs trials fold by fold against the best so far. Each fold is imputed once for all trials."""

    def __init__(self, recipe: Recipe, training: Training, prune: bool) -> None:
        self.recipe, self.training, self.prune = recipe, training, prune
        self.finished: list[tuple[Params, np.ndarray]] = []  # trials that ran every fold, with predictions
        self.curve: list[float] = []
        self.fits, self.refusal = 0, ""
        self._best_errors = np.full(len(training.folds), np.inf)
        self._prepared: dict[tuple, tuple[np.ndarray, np.ndarray]] = {}

    def run(self, params: Params) -> float:
        """The inner RMSE; for a pruned trial an estimate of it, and for one that failed infinity."""
        try:
            total = self._squared_error(params)
        except NotEnoughData:
            raise
        except Exception as error:  # each library has its own exception for settings that it refuses
            self.refusal, total = str(error).partition("\n")[0], np.inf
        self.curve.append(float(np.sqrt(self._best_errors.sum() / len(self.training.y))))
        return float(np.sqrt(total / len(self.training.y)))

    def _squared_error(self, params: Params) -> float:
        y, count = self.training.y, len(self.training.folds)
        predicted, errors = np.empty(len(y)), np.zeros(count)
        # The hardest fold decides most, so it goes first.
        order = np.argsort(-self._best_errors, kind="stable")
        for done, fold in enumerate(order, 1):
            train, test = self.training.folds[fold]
            x_train, x_test = self._prepare(fold, params)
            predicted[test] = self.recipe.regressor(params).fit(x_train, y[train]).predict(x_test)
            errors[fold] = np.sum((predicted[test] - y[test]) ** 2)
            self.fits += 1
            ratio = errors.sum() / max(self._best_errors[order[:done]].sum(), 1e-300)
            left = count - done
            if self.prune and left and ratio > 1 + ALLOWANCE * left / (done * (count - 1)):
                return ratio * self._best_errors.sum()
        if not np.isfinite(errors.sum()):
            raise ValueError("its predictions are not finite")
        self.finished.append((params, predicted))
        self._best_errors = min(self._best_errors, errors, key=np.sum)
        return errors.sum()

    def _prepare(self, fold: int, params: Params) -> tuple[np.ndarray, np.ndarray]:
        key = (fold, *sorted(params_of("imputer", params).items()))
        if key not in self._prepared:
            train, test = (self.training.x.iloc[rows] for rows in self.training.folds[fold])
            steps = self.recipe.preparation(params)
            self._prepared[key] = steps.fit_transform(train), steps.transform(test)
        return self._prepared[key]


def _tpe(race: _Race, space: Space, settings: Search) -> None:
    sampler = optuna.samplers.TPESampler(
        seed=race.recipe.seed, n_startup_trials=min(10, settings.trials // 2)
    )
    study = optuna.create_study(sampler=sampler)
    study.enqueue_trial(first_guess(space))
    distributions = {name: distribution(values) for name, values in space.items()}
    for _ in range(settings.trials):
        trial = study.ask(distributions)
        study.tell(trial, race.run(trial.params))
        curve, patience = race.curve, settings.patience
        if patience and len(curve) > patience and curve[-1] > 0.99 * curve[-1 - patience]:
            return


def distribution(values: Range | list) -> BaseDistribution:
    if not isinstance(values, Range):
        return CategoricalDistribution(values)
    if values.whole:
        return IntDistribution(int(values.low), int(values.high), values.log)
    return FloatDistribution(values.low, values.high, values.log)


def _grid(space: Space) -> ParameterGrid:
    """A range takes part in a grid by its middle and its ends."""
    levels = {name: [v.at(0.5), v.at(0), v.at(1)] if isinstance(v, Range) else v for name, v in space.items()}
    return ParameterGrid(levels)


def _size(space: Space) -> float:
    return prod(np.inf if isinstance(values, Range) else len(values) for values in space.values())
