"""How long a protocol will take, from a timed fit of each learner."""

import timeit
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ml.papers.parts.preparation import Recipe, screened
from ml.papers.protocol import Protocol, Screening, Selection
from ml.papers.search import first_guess, joint_space, most_trials, quietly
from ml.papers.splits import BASELINE_FOLDS, Split, Training
from ml.parallel import worker_count

FOLDS_PER_PRUNED_TRIAL = 2


def estimated_seconds(splits: list[Split], protocol: Protocol) -> float:
    """Wall time from a cold start."""
    training = splits[0].training
    per_split = sum(_search_seconds(learner, training, protocol) for learner in protocol.learners)
    per_split *= len(protocol.feature_sets)
    if protocol.selection:
        per_split += _selection_seconds(training, protocol.selection, protocol.screening)
    return per_split * sum(split.kind != BASELINE_FOLDS for split in splits) / worker_count()


def _search_seconds(learner: str, training: Training, protocol: Protocol) -> float:
    search, folds = protocol.search, len(training.folds)
    imputers = [imputer for imputer, paired in protocol.pairs if paired == learner]
    if not imputers:
        return 0
    recipe = Recipe(imputers[0], learner, protocol.scaling, protocol.screening)
    space = joint_space(recipe, search)
    trials = most_trials(space, search)
    if search.patience and search.method == "tpe":
        trials = min(trials, 2 * search.patience)
    fits = folds + search.average + (trials - 1) * (FOLDS_PER_PRUNED_TRIAL if search.prune else folds)
    model = recipe.pipeline(first_guess(space))
    return len(imputers) * fits * _seconds(partial(model.fit, training.x, training.y))


def _selection_seconds(training: Training, settings: Selection, screening: Screening | None) -> float:
    from ml.papers.selection.objectives import Scorer

    x = screened(training.x, screening)
    scorer = Scorer(x, training.y, training.folds, settings.screen_trees, 0)
    half = tuple(range(0, x.shape[1], 2))
    subsets = min(settings.population * settings.generations, 2 ** x.shape[1])
    return subsets * _seconds(partial(scorer.quick, half))


def _seconds(work: Callable[[], object]) -> float:
    with quietly(), suppress(Exception):  # the search itself reports a setting that a learner refuses
        return min(timeit.repeat(work, number=1, repeat=2))  # the first call also imports and compiles
    return 0
