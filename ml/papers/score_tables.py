"""A protocol's scores and predictions, as tables."""

import json
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from ml.metrics import METRICS, scores
from ml.papers.candidates import CHOSEN, Candidate, best
from ml.papers.comparison import Outcome
from ml.papers.splits import BASELINE_FOLDS, FINAL, RANDOM_ROWS

KEY = ["split", "features", "imputer", "learner"]


def score_tables(outcomes: list[Outcome]) -> dict[str, pd.DataFrame]:
    rows, parts = [], []
    for outcome in (outcome for outcome in outcomes if outcome.split.kind != FINAL):
        split, held_out = outcome.split, outcome.split.held_out
        for candidate in _with_choices(outcome):
            names = split.kind, candidate.features, candidate.imputer, candidate.learner
            key = dict(zip(KEY, names, strict=True))
            rows.append(key | {"repeat": split.number} | _split_scores(candidate, outcome))
            if split.kind != RANDOM_ROWS or split.number == 0:
                values = {"measured": held_out.y, "predicted": candidate.predicted}
                parts.append(
                    pd.DataFrame(key | {"record_id": held_out.labels["record_id"].to_numpy()} | values)
                )
    each, predictions = pd.DataFrame(rows), pd.concat(parts, ignore_index=True)
    return {
        "protocol_scores": _summary(each, predictions),
        "protocol_split_scores": each,
        "protocol_predictions": predictions,
    }


def describe(candidate: Candidate) -> str:
    """A candidate's pipelines and hyperparameters, as JSON."""
    return json.dumps(
        [
            {"weight": round(weight, 4), "imputer": recipe.imputer, "learner": recipe.learner, **params}
            for weight, recipe, params in candidate.members
        ]
    )


def _with_choices(outcome: Outcome) -> Iterator[Candidate]:
    """Each candidate, then the one that inner cross-validation chose for each feature set."""
    yield from outcome.candidates
    if outcome.split.kind != BASELINE_FOLDS:
        tuned = [candidate for candidate in outcome.candidates if len(candidate.out_of_fold)]
        for features in dict.fromkeys(candidate.features for candidate in tuned):
            winner = best([c for c in tuned if c.features == features], outcome.split.training)
            yield replace(winner, imputer=CHOSEN, learner=CHOSEN, curve=[])


def _split_scores(candidate: Candidate, outcome: Outcome) -> dict[str, object]:
    training, held_out = outcome.split.training, outcome.split.held_out
    row: dict[str, object] = {"rows": len(held_out), **scores(held_out.y, candidate.predicted)}
    for prefix, values in (("cv", candidate.out_of_fold), ("train", candidate.fitted)):
        found = scores(training.y, values) if len(values) else {}
        row |= {f"{prefix}_{metric}": found.get(metric, np.nan) for metric in ("r2", "rmse")}
    selected = ", ".join(outcome.selected) if candidate.features == "selected" else ""
    return row | {"trials": len(candidate.curve), "selected": selected, "pipeline": describe(candidate)}


def _summary(each: pd.DataFrame, predictions: pd.DataFrame) -> pd.DataFrame:
    """Random splits are averaged, as in the papers. Folds are pooled: R² in a small fold means little."""
    groups = each.groupby(KEY, sort=False)
    table = groups[[*METRICS, "cv_r2", "cv_rmse", "train_r2", "train_rmse", "trials"]].mean()
    table = table.join(groups[list(METRICS)].std().add_suffix("_sd")).assign(splits=groups.size())
    table = table.sort_index()
    for key, part in predictions[predictions["split"] != RANDOM_ROWS].groupby(KEY):
        table.loc[key, list(METRICS)] = pd.Series(scores(part["measured"], part["predicted"]))
    return table.reset_index().sort_values(["split", "features", "rmse"], kind="stable", ignore_index=True)
