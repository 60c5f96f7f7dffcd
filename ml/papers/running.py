"""A protocol from start to finish."""

from pathlib import Path

import numpy as np
import pandas as pd

from ml.folds import NEW_STUDY
from ml.papers import final_model
from ml.papers.candidates import best
from ml.papers.checkpoints import Checkpoints, Progress, duration
from ml.papers.collinearity import HIGH_VIF
from ml.papers.comparison import Outcome, compare
from ml.papers.estimate import estimated_seconds
from ml.papers.parts.catalogue import LEARNERS, PARTS
from ml.papers.protocol import Protocol
from ml.papers.samples import Samples, at_most
from ml.papers.score_tables import describe, score_tables
from ml.papers.splits import RANDOM_ROWS, Split, distribution_checks, make_splits
from ml.results import NotEnoughData, Results
from ml.threads import one_thread
from schemas.errors import PozzolanError


def run_protocol(
    samples: Samples, target: str, protocol: Protocol, seed: int, folder: Path, progress: Progress
) -> Results:
    """Finished steps are kept in `folder`, and so is the winner, as `<target>.skops`."""
    if np.ptp(samples.y) == 0:
        raise NotEnoughData(f"{target} is the same in every row")
    notes = []
    if len(samples) > protocol.max_rows:
        notes.append(f"The protocol used a sample of {protocol.max_rows} of {len(samples)} rows (max_rows).")
        samples = at_most(protocol.max_rows, samples, seed)
    protocol = _runnable(protocol, samples, notes)
    _check_spaces(protocol)
    splits = make_splits(samples, protocol, seed)
    budget = _budget(protocol, splits)
    progress(f"{protocol.name}: {budget}.")
    with one_thread():
        seconds = estimated_seconds(splits, protocol)
    progress(f"Estimated time: about {duration(seconds)}, less whatever an earlier run finished.")
    outcomes = compare(splits, protocol, Checkpoints(folder, progress))

    final = outcomes[-1]
    training = final.split.training
    winner = best(final.candidates, training)
    progress(f"Explaining the winner, {winner.learner}.")
    with one_thread():
        model = final_model.fit_and_save(winner, training, folder / f"{target}.skops")
        tables = final_model.explanation(model, samples, seed)
        tables["protocol_imputations"] = final_model.imputed_distributions(training, protocol)
    tables |= score_tables(outcomes) | final.selection_tables | final_model.search_tables(final)
    tables["protocol_split_checks"] = distribution_checks(splits, target)
    run = {
        "protocol": protocol.name,
        "budget": budget,
        "rows": len(samples),
        "interpolated_rows": int((~samples.labels["trainable"]).sum()),
        "seed": seed,
        "winner": winner.learner,
        "winner_imputer": winner.imputer,
        "winner_features": winner.features,
        "pipeline": describe(winner),
        "declaration": protocol.model_dump_json(),
    }
    tables["protocol_runs"] = pd.DataFrame([run])
    tables = {name: table for name, table in tables.items() if len(table)}
    notes += [*_refusals(outcomes), *_cautions(tables, protocol, splits)]
    return Results(tables, [f"{protocol.name}: {budget}.", *notes])


def _runnable(protocol: Protocol, samples: Samples, notes: list[str]) -> Protocol:
    """The protocol without learners that cannot run here, or imputers that have nothing to do."""
    learners, imputers = [], protocol.imputers
    for name in protocol.learners:
        part = LEARNERS[name]
        if part.extra and not part.installed:
            notes.append(f'{name} was left out: it needs `pip install ".[{part.extra.name}]"` in the clone.')
        elif part.most_rows and len(samples) > part.most_rows:
            notes.append(f"{name} was left out: it needs max_rows to be {part.most_rows} or fewer.")
        else:
            learners.append(name)
    gaps = samples.x.isna()
    if len(imputers) > 1 and not (gaps.any() & samples.x.nunique().gt(1)).any():
        imputers = [next(name for name in imputers if name != "none")]
        notes.append(f"No feature has gaps, so all imputers are alike and only {imputers[0]!r} was run.")
    runnable = protocol.model_copy(update={"learners": learners, "imputers": imputers})
    if not runnable.pairs:
        raise NotEnoughData(" ".join(notes).rstrip("."))
    return runnable


def _check_spaces(protocol: Protocol) -> None:
    for name in (*protocol.imputers, *protocol.learners):
        for unknown in protocol.search.space(name).keys() - PARTS[name].settings():
            raise PozzolanError(f"{name} has no setting {unknown!r}: correct search.spaces in the protocol.")


def _budget(protocol: Protocol, splits: list[Split]) -> str:
    search = protocol.search
    how = "grid search" if search.method == "grid" else f"up to {search.trials} TPE trials"
    pipelines = len(protocol.pairs) * len(protocol.feature_sets)
    tuned = f"{pipelines} pipelines, each" if pipelines > 1 else "1 pipeline,"
    counts = pd.Series([split.kind for split in splits[:-1]]).value_counts(sort=False)
    return f"{tuned} tuned by {how} on {protocol.validation.inner_folds} inner folds; splits: " + ", ".join(
        f"{count} x {kind}" for kind, count in counts.items()
    )


def _refusals(outcomes: list[Outcome]) -> list[str]:
    reasons = {c.learner: c.refusal for outcome in outcomes for c in outcome.candidates if c.refusal}
    return [f"Some trials of {name} could not be fitted: {why.rstrip('.')}." for name, why in reasons.items()]


def _cautions(tables: dict[str, pd.DataFrame], protocol: Protocol, splits: list[Split]) -> list[str]:
    notes, kinds = [], {split.kind for split in splits}
    if RANDOM_ROWS in kinds:
        added = tables["protocol_runs"]["interpolated_rows"].item()
        notes.append(
            "Scores on random rows are for comparing with papers: one mix can be on both sides"
            + (f", and {added} interpolated rows take part." if added else ".")
        )
    if protocol.validation.new_study_folds and NEW_STUDY not in kinds:
        notes.append("The protocol has no new-study score: too few mixes lie outside the largest study.")
    if (checks := tables.get("protocol_split_checks")) is not None and not checks["alike"].all():
        notes.append(
            f"{(~checks['alike']).sum()} of {len(checks)} Kolmogorov-Smirnov checks of the splits have "
            "p <= 0.05; chance alone gives up to one in twenty."
        )
    if "selection_vif" in tables:
        worst = tables["selection_vif"]["vif"].max()
        verdict = "over" if worst > HIGH_VIF else "within"
        notes.append(
            f"The selected features' largest VIF is {worst:.3g}, {verdict} the usual limit of {HIGH_VIF}."
        )
    return notes
