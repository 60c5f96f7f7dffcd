"""Training the default model for one target."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import call
from typing import Any

import pandas as pd

from ml.model.card import write_card
from ml.model.domain import Domain
from ml.model.fitting import BUDGETS, fit_predictor
from ml.model.predictor import Predictor
from ml.model.property_model import PropertyModel
from ml.model.targets import features_for, training_rows
from ml.model.validation import outer_folds, predict_fold, score_tables
from ml.parallel import parallel_map
from ml.results import Dataset, Effort, NotEnoughData, Results

FEWEST_MIXES = 8


def train(
    dataset: Dataset, target: str, effort: Effort = "standard", seed: int = 0
) -> tuple[PropertyModel, Results]:
    """The model of all rows, with its scores on mixes and studies that it had not seen."""
    rows, family, budget = _enough_rows(dataset, target), dataset.family, BUDGETS[effort]
    needed = ["record_id", "study", "mix_group", "mix", target, *features_for(family, target)]
    slim = rows[[name for name in needed if name in rows]]
    tasks: list[Callable[[], Any]] = [partial(fit_predictor, slim, family, target, budget, seed)]
    for split, (seen, unseen) in outer_folds(slim, target, budget.outer_folds, seed):
        tasks.append(
            partial(predict_fold, slim.iloc[seen], slim.iloc[unseen], family, target, split, budget, seed)
        )
    predictor, *folds = parallel_map(call, tasks)
    model, tables = _assemble(dataset, target, rows, predictor, seed), score_tables(folds)
    card = write_card(model, tables["model_scores"], effort, seed)
    tables["model_cards"] = pd.DataFrame([card]).drop(columns="simulated")
    tables["model_cards"] = tables["model_cards"].astype({"better_than_mean_on_new_study": "boolean"})
    scores = tables["model_scores"].query("model == 'default'").to_dict("records")
    notes = [] if card["better_than_mean"] else ["The model is no better than the mean of the data."]
    return replace(model, card=card | {"scores": scores}), Results(tables, notes)


def fit(dataset: Dataset, target: str, effort: Effort = "standard", seed: int = 0) -> PropertyModel:
    """The same model as `train` gives, without its scores."""
    rows = _enough_rows(dataset, target)
    return _assemble(
        dataset, target, rows, fit_predictor(rows, dataset.family, target, BUDGETS[effort], seed), seed
    )


def sketch(dataset: Dataset, target: str, like: PropertyModel | None = None) -> PropertyModel:
    """The Gaussian process alone, from as few as two results, perhaps starting from an earlier model."""
    rows, start = training_rows(dataset, target), like.predictor.process.kernel if like else None
    predictor = fit_predictor(rows, dataset.family, target, BUDGETS["quick"], 0, cases=(), start=start)
    return _assemble(dataset, target, rows, predictor, 0)


def _enough_rows(dataset: Dataset, target: str) -> pd.DataFrame:
    rows = training_rows(dataset, target)
    if (mixes := rows["mix_group"].nunique()) < FEWEST_MIXES:
        raise NotEnoughData(f"{mixes} mixes have a result for {target}, and a model needs {FEWEST_MIXES}.")
    if rows[target].nunique() == 1:
        raise NotEnoughData(f"Every result for {target} is the same, so there is nothing to learn.")
    return rows


def _assemble(
    dataset: Dataset, target: str, rows: pd.DataFrame, predictor: Predictor, seed: int
) -> PropertyModel:
    family, points = dataset.family, predictor.encoder.encode(rows)[0]
    domain = Domain.fit(rows, points, family, features_for(family, target), seed)
    reported = rows.dropna(axis=1, how="all")
    return PropertyModel(family, target, dataset.feature_sql, predictor, domain, {}, lambda: reported)
