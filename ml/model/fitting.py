"""Fitting a predictor to one set of training rows. Everything that is learned is learned here."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from ml.folds import GROUP_COLUMNS, NEW_MIX, NEW_STUDY
from ml.model.blend import Blend, Evidence, Parts, learn_blend
from ml.model.encoding import AGE, Encoder
from ml.model.kernel import Kernel
from ml.model.likelihood import learn
from ml.model.points import Points
from ml.model.predictor import Predictor
from ml.model.process import Process
from ml.model.targets import features_for, rises_with_age
from ml.results import Effort, NotEnoughData
from ml.threads import one_thread
from schemas.family import Family

PROBE_ROWS = 48
FEWEST_STUDIES = 6  # with fewer, the spread between labs rests on an assumption more than on them


@dataclass(frozen=True)
class Budget:
    learning_rows: int  # that the kernel is learned on
    steps: int
    process_rows: int  # that the process is conditioned on; the trees see every row
    inner_folds: int
    outer_folds: int


BUDGETS: dict[Effort, Budget] = {
    "quick": Budget(900, 12, 1500, 3, 3),
    "standard": Budget(2400, 30, 3000, 4, 5),
    "paper": Budget(6000, 60, 4000, 8, 10),
}


def fit_predictor(
    rows: pd.DataFrame,
    family: Family,
    target: str,
    budget: Budget,
    seed: int,
    cases: tuple[str, ...] = (NEW_MIX, NEW_STUDY),
    start: Kernel | None = None,
) -> Predictor:
    """A case that is not asked for gets the process alone, uncalibrated."""
    values = rows[target].to_numpy(float)
    if len(values) < 2 or np.ptp(values) == 0:
        raise NotEnoughData(f"{target} needs at least two different results.")
    names = features_for(family, target)
    with one_thread():
        encoder = Encoder.fit(rows, family, names)
        points, blank = encoder.encode(rows)
        casting = [name for name in ("study", "mix_group", "mix") if name in rows]
        points = replace(points, batch=rows.groupby(casting, dropna=False).ngroup().to_numpy())
        kernel, warp = learn(
            points, values, rows=budget.learning_rows, steps=budget.steps, seed=seed, start=start
        )
        rising = AGE in names and encoder.usual_age is not None and rises_with_age(family.field(target))
        evidence = Evidence(points, values, kernel, warp, rising, budget.process_rows, seed)
        process = evidence.process(np.arange(len(rows)))
        blends = {NEW_MIX: Blend(), NEW_STUDY: Blend()}
        for case in cases:
            groups = pd.factorize(rows[GROUP_COLUMNS[case]], sort=True)[0]
            blends[case] = learn_blend(evidence, process, groups, case == NEW_MIX, budget.inner_folds)
        blank_variance = _blank_variance(process, points, blank, seed)
    blank_variance[:, :-1] *= np.isnan(encoder.habits[:, :-1])
    bounds = family.field(target).bounds or (-np.inf, np.inf)
    new_study = _allow_for_luck(blends[NEW_STUDY], len(encoder.studies))
    return Predictor(encoder, warp, process, blends[NEW_MIX], new_study, rising, bounds, blank_variance)


def _allow_for_luck(blend: Blend, studies: int) -> Blend:
    """A few studies can agree by luck. The next gets at least Student's prediction interval for that many."""
    count = max(studies, FEWEST_STUDIES)
    least = stdtrit(count - 1, 0.95) * np.sqrt(1 + 1 / count) / stdtrit(blend.freedom, 0.95)
    return replace(blend, stretch=max(blend.stretch, float(least)))


def _blank_variance(process: Process, points: Points, blank: np.ndarray, seed: int) -> np.ndarray:
    """How far the prediction moves when one column is drawn at random.

    A study that never reports a column pays nothing for it: its own terms have absorbed the effect.
    """
    random = np.random.default_rng(seed)
    first, second = (points.take(random.integers(len(points), size=PROBE_ROWS)) for _ in range(2))
    own, other = (np.column_stack([probe.x, probe.clock]) for probe in (first, second))
    columns = own.shape[1]
    swapped = np.where(np.eye(columns + 1, columns, dtype=bool)[:, None], other, own).reshape(-1, columns)
    probes = replace(
        first.take(np.tile(np.arange(PROBE_ROWS), columns + 1)), x=swapped[:, :-1], clock=swapped[:, -1]
    )
    centres = Parts.of(process, None, probes).blend(0, False).reshape(columns + 1, PROBE_ROWS)
    variance = ((centres[:-1] - centres[-1]) ** 2).mean(axis=1) / 2
    reported = pd.DataFrame(~blank).groupby(points.study).any().to_numpy()
    return np.vstack([reported, np.ones(columns)]) * variance
