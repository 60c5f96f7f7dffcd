"""Running a protocol's candidates on each of its splits."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

import pandas as pd

from ml.papers.candidates import BASELINE, Candidate, ensemble
from ml.papers.checkpoints import Checkpoints
from ml.papers.parts.preparation import Recipe
from ml.papers.protocol import Protocol
from ml.papers.splits import BASELINE_FOLDS, Split
from ml.papers.tasks import fit_task, selection_task


@dataclass
class Outcome:
    split: Split
    selected: tuple[str, ...] = ()
    selection_tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    candidates: list[Candidate] = field(default_factory=list)


def compare(splits: list[Split], protocol: Protocol, checkpoints: Checkpoints) -> list[Outcome]:
    """Selection and tuning start afresh in each split, from its training rows alone."""
    outcomes = [Outcome(split) for split in splits]
    if protocol.selection:
        searched = [outcome for outcome in outcomes if outcome.split.kind != BASELINE_FOLDS]
        tasks = [selection_task(o.split, protocol.selection, protocol.screening) for o in searched]
        for outcome, answer in zip(searched, checkpoints.run("Selecting features", tasks), strict=True):
            outcome.selected = tuple(answer["selected"])
            outcome.selection_tables = {name: pd.DataFrame(table) for name, table in answer["tables"].items()}

    jobs = [(outcome, *job) for outcome in outcomes for job in _recipes(outcome, protocol)]
    tasks = [
        fit_task(outcome.split, recipe, None if name == BASELINE else protocol.search)
        for outcome, _, name, recipe in jobs
    ]
    for (outcome, features, name, recipe), answer in zip(jobs, checkpoints.run("Tuning", tasks), strict=True):
        outcome.candidates.append(Candidate.of(features, name, recipe, answer))
    for outcome in outcomes:
        outcome.candidates += list(_ensembles(outcome, protocol))
    return outcomes


def _recipes(outcome: Outcome, protocol: Protocol) -> Iterator[tuple[str, str, Recipe]]:
    """The feature set, name and recipe of each candidate."""
    seed = outcome.split.training.seed
    yield "all", BASELINE, Recipe("simple", "random_forest", protocol.scaling, seed=seed)
    if outcome.split.kind == BASELINE_FOLDS:
        return
    for features in protocol.feature_sets:
        columns = outcome.selected if features == "selected" else None
        for imputer, learner in protocol.pairs:
            recipe = Recipe(imputer, learner, protocol.scaling, protocol.screening, columns, seed)
            yield features, learner, recipe


def _ensembles(outcome: Outcome, protocol: Protocol) -> Iterator[Candidate]:
    tuned = [candidate for candidate in outcome.candidates if candidate.learner != BASELINE]
    for _, group in groupby(tuned, lambda candidate: (candidate.features, candidate.imputer)):
        if len(members := list(group)) > 1:
            yield from (ensemble(kind, members, outcome.split.training) for kind in protocol.ensembles)
