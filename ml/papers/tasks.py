"""The units of work that go to other cores or machines. None is given a held-out target."""

from functools import cache, partial
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from ml.papers.checkpoints import Task
from ml.papers.parts.catalogue import LEARNERS
from ml.papers.parts.preparation import Recipe, screened
from ml.papers.protocol import Screening, Search, Selection
from ml.papers.search import joint_space, quietly, tune
from ml.papers.splits import FINAL, Split, Training


def selection_task(split: Split, settings: Selection, screening: Screening | None) -> Task:
    """Only the front of all rows is reported, so only it is scored exactly."""
    exact = split.kind == FINAL
    key = repr(("select", _fingerprint(split), settings, screening, exact))
    return Task(key, partial(_select, split.training, settings, screening, exact))


def fit_task(split: Split, recipe: Recipe, search: Search | None) -> Task:
    """With no `search` the learner keeps its defaults."""
    budget = search and (search.model_dump(exclude={"spaces"}), joint_space(recipe, search))
    key = repr(("fit", _fingerprint(split), recipe, budget, LEARNERS[recipe.learner].library_version))
    return Task(key, partial(tune_and_predict, recipe, split.training, search, split.held_out.x))


def _select(
    training: Training, settings: Selection, screening: Screening | None, exact: bool
) -> dict[str, Any]:
    from ml.papers.selection.selector import NsgaSelector  # brings in a compiler, which most protocols spare

    selector = NsgaSelector(settings, training.folds, exact, training.seed)
    selector.fit(screened(training.x, screening), training.y)
    tables = {name: table.to_dict("list") for name, table in selector.tables_.items()}
    return {"selected": selector.selected_, "tables": tables if exact else {}}


def tune_and_predict(
    recipe: Recipe, training: Training, search: Search | None, asked: pd.DataFrame
) -> dict[str, Any]:
    tuned = tune(recipe, training, search) if search else None
    picks, rows = tuned.picks if tuned else [{}], pd.concat([training.x, asked])
    with quietly():
        models = [recipe.reseeded(n).pipeline(p).fit(training.x, training.y) for n, p in enumerate(picks)]
        predicted = np.mean([model.predict(rows) for model in models], axis=0).tolist()
    return {
        "picks": picks,
        "curve": tuned.curve if tuned else [],
        "refusal": tuned.refusal if tuned else "",
        "out_of_fold": tuned.out_of_fold.tolist() if tuned else [],
        "fitted": predicted[: len(training.y)],
        "predicted": predicted[len(training.y) :],
        "importances": _importances(models[0]),
    }


def _importances(model: Pipeline) -> dict[str, float]:
    """The learner's own measure, or the size of its coefficients on scaled features, as shares of 1."""
    learner = model["learn"].regressor_
    values = np.abs(np.ravel(getattr(learner, "feature_importances_", getattr(learner, "coef_", []))))
    if not values.sum() > 0:
        return {}
    return dict(zip(model["screen"].kept_, (values / values.sum()).tolist(), strict=True))


def _fingerprint(split: Split) -> str:
    training = split.training
    digest = sha256(repr((_code(), list(training.x), training.seed)).encode())
    rows = (pd.util.hash_pandas_object(x, index=False).to_numpy() for x in (training.x, split.held_out.x))
    for array in (*rows, training.y, *(test for _, test in training.folds)):
        digest.update(array.tobytes() + b"|")
    return digest.hexdigest()


@cache
def _code() -> list[str]:
    """What another version of this package or of its libraries found is not reused."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    return [sha256(sources).hexdigest(), *map(version, ("scikit-learn", "optuna", "deap"))]
