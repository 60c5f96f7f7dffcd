"""The search on all rows: its course, its winner, and what the winner has learned."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from ml.papers.candidates import Candidate
from ml.papers.comparison import Outcome
from ml.papers.parts import storage
from ml.papers.parts.preparation import Recipe, screened
from ml.papers.protocol import Protocol
from ml.papers.samples import Samples
from ml.papers.search import quietly
from ml.papers.splits import Training

EXPLAINED_ROWS = 200
BINS = 24


def search_tables(final: Outcome) -> dict[str, pd.DataFrame]:
    key = ["features", "imputer", "learner"]
    named = [((c.features, c.imputer, c.learner), c) for c in final.candidates]
    trials = [(*name, n, rmse) for name, c in named for n, rmse in enumerate(c.curve, 1) if np.isfinite(rmse)]
    importances = [(*name, *item) for name, c in named for item in c.importances.items()]
    return {
        "protocol_trials": pd.DataFrame(trials, columns=[*key, "trial", "best_cv_rmse"]),
        "protocol_importances": pd.DataFrame(importances, columns=[*key, "feature", "importance"]),
    }


def fit_and_save(winner: Candidate, training: Training, path: Path) -> BaseEstimator:
    with quietly():
        model = winner.estimator().fit(training.x, training.y)
    storage.save(model, path)
    return model


def explanation(model: BaseEstimator, samples: Samples, seed: int) -> dict[str, pd.DataFrame]:
    """SHAP values in the user's units, for the fields that the model reads."""
    from ml.explain.shapley import shapley_values
    from ml.explain.tables import explanation_tables

    read = {column.partition("=")[0] for member in model.estimators_ for column in member["screen"].kept_}
    x = samples.x.set_axis(samples.labels["record_id"])
    rows = x.sample(min(len(x), EXPLAINED_ROWS), random_state=seed)
    used = [name for name in x if name in read]

    def predict(part: pd.DataFrame) -> np.ndarray:
        return model.predict(part.reindex(columns=x.columns))

    with quietly():
        tables = explanation_tables(shapley_values(predict, rows[used], x[used], seed), seed)
    return {f"protocol_{name}": table for name, table in tables.items()}


def imputed_distributions(training: Training, protocol: Protocol) -> pd.DataFrame:
    """Histograms of each incomplete feature: as reported, and after each imputer."""
    rows, reported = [], screened(training.x, protocol.screening)
    for imputer in (name for name in protocol.imputers if name != "none"):
        recipe = Recipe(imputer, "linear", protocol.scaling, protocol.screening, seed=training.seed)
        steps = recipe.preparation({})
        with quietly():
            filled = steps.fit_transform(training.x)
        for name, values in zip(reported, steps["scale"].inverse_transform(filled).T, strict=True):
            known = reported[name].dropna()
            if len(known) < len(values) and name in training.x:
                edges = np.histogram_bin_edges(known, BINS)
                for label, data in (("reported", known), (imputer, np.clip(values, edges[0], edges[-1]))):
                    shares = np.histogram(data, edges)[0] / len(data)
                    rows += [(name, label, *cell) for cell in zip(edges, edges[1:], shares, strict=False)]
    return pd.DataFrame(rows, columns=["feature", "imputer", "low", "high", "share"]).drop_duplicates()
