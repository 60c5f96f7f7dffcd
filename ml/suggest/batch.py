"""From a request to the next batch of experiments, as a sheet to fill in."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
import pandas as pd

from ml.design.judge import Judge, objectives_for, subject_name
from ml.design.limits import AGE, Limit
from ml.design.recipes import Space
from ml.design.request import Objective, Request
from ml.design.result import title
from ml.design.space import build_space
from ml.model.property_model import PropertyModel
from ml.results import Dataset
from ml.row_sql import run_row_sql
from ml.suggest.candidates import Candidates
from ml.suggest.picking import ENOUGH_TO_LEARN, Picker, Pool, learned_models
from ml.threads import one_thread
from schemas.errors import PozzolanError
from schemas.family import Family

MOST_MIXES = 50
OWN_LAB = "my lab"
ENDS = {"predicted": "predicted", "lower": "5% of tests below", "upper": "5% of tests above"}
LEADERS, NEIGHBOURS, ROUNDS = 8, 384, 2  # of the local search around the most promising candidates


@dataclass(frozen=True)
class Suggestion:
    sheet: pd.DataFrame  # a row for each mix and age: the recipe, empty results, then what is expected
    notes: tuple[str, ...]
    family: Family = field(repr=False)

    def by_mix(self) -> pd.DataFrame:
        """The mixes side by side, for reading."""
        mixes = self.sheet.drop_duplicates("mix").dropna(axis=1, how="all").set_index("mix")
        return mixes.rename(columns=self._label).T.reset_index(names="")

    def _label(self, column: str) -> str:
        end, _, subject = column.partition("_")
        if end in ENDS:
            return f"{title(self.family, subject)}, {ENDS[end]}"
        return title(self.family, column)


def check_count(count: int) -> None:
    if not 1 <= count <= MOST_MIXES:
        raise PozzolanError(f"Ask for 1 to {MOST_MIXES} mixes, not {count}.")


@one_thread()
def suggest(
    dataset: Dataset,
    request: Request,
    trained: Mapping[str, PropertyModel],
    footprint_sql: str,
    count: int,
    awaited: pd.DataFrame | None = None,
    explore: bool = False,
    seed: int = 0,
) -> Suggestion:
    """`awaited` are mixes cast but not in the dataset, as canonical fields."""
    family, rng = dataset.family, np.random.default_rng(seed)
    if request.lab is None and (dataset.rows["study"] == OWN_LAB).any():
        request = replace(request, lab=OWN_LAB)
    models = learned_models(dataset, family.targets, trained)
    # The ranges of a few tested mixes are no reason to stay inside them.
    space = build_space(dataset, request, explore=explore or not models)
    # Before any test, every target counts as an objective, though it has no model.
    measured = [name for name in family.targets if dataset.rows[name].notna().any()] or family.targets
    objectives = objectives_for(space, request, measured)
    judge = Judge(space, replace(request, objectives=tuple(objectives)), models, footprint_sql)
    items: list[Limit | Objective] = [
        *judge.on_targets,
        *(o for o in objectives if o.field in family.targets),
    ]
    target = items[0].field if items else family.targets[0]

    candidates = Candidates(judge, tuple(sorted({item.age for item in items if item.age is not None})))
    waiting = _waiting(dataset, space, target, awaited)
    tested = space.tested[space.tested[target].notna()].drop_duplicates("mix_group")
    cast = candidates.standing_for(tested), candidates.standing_for(waiting)
    even = candidates.spread_evenly(seed)
    near = even.iloc[:0]
    picker = Picker(dataset, judge.on_targets, objectives, models, candidates.pool(even, near, near, near))
    for _ in range(0 if picker.cold else ROUNDS):
        leaders = _leaders(picker, candidates.pool(even, near, *cast), rng)
        near = pd.concat([near, candidates.around(leaders, NEIGHBOURS, rng)], ignore_index=True)
    pool = candidates.pool(even, near, *cast)
    picks = picker.pick(pool, count, rng)
    if not picks:
        raise PozzolanError("The request leaves no new mix to choose. Fix less, or widen a bound.")

    notes = [_method(picker, models), *space.assumptions, *judge.assumptions]
    if len(waiting):
        notes.append(f"Allows for {len(waiting)} mixes that are cast and not yet tested.")
    if len(picks) < count:
        notes.append(f"The request allows only {len(picks)} distinct new mixes.")
    sheet = _sheet(judge, judge.assess(pool.mixes.iloc[picks]).table, candidates.ages)
    if "probability" in sheet and sheet["probability"].max() < 0.05:
        notes.append("None of these is likely to meet the limits: they are long shots, to learn from.")
    return Suggestion(sheet, tuple(notes), family)


def _waiting(dataset: Dataset, space: Space, target: str, awaited: pd.DataFrame | None) -> pd.DataFrame:
    """The lab's mixes with a result still blank, and those that the user names."""
    rows, family = dataset.rows, dataset.family
    own = rows[rows["study"] == (space.lab or OWN_LAB)]
    # A lab that reports other results and never this one is not waiting for it.
    never_tests = own[target].isna().all() and own[family.targets[0]].notna().any()
    waiting = own[own[target].isna() & (not never_tests)].drop_duplicates("mix_group")
    if awaited is None or awaited.empty:
        return waiting
    named = run_row_sql(dataset.feature_sql, family.reported, awaited)
    named = named.drop_duplicates([name for name in family.features if name != AGE]).assign(mix_group=np.nan)
    return pd.concat([named, waiting], ignore_index=True) if len(waiting) else named


def _leaders(picker: Picker, pool: Pool, rng: np.random.Generator) -> pd.DataFrame:
    """The most promising mixes under each of the first few stances."""
    outlook = picker.outlook(pool, pool.pending)
    gains = [outlook.gains(pool, pool.pending, stance) for stance in islice(picker.stances(rng), 3)]
    return pool.mixes.iloc[np.unique([np.argsort(-gain, kind="stable")[:LEADERS] for gain in gains])]


def _method(picker: Picker, models: Mapping[str, PropertyModel]) -> str:
    if picker.cold:
        lacking = "no results to go by" if picker.beliefs else "no result required (--require)"
        return f"With {lacking}, this is a space-filling plan: the mixes differ on every input."
    if early := sorted({target for target, _ in picker.beliefs} - models.keys()):
        return (
            f"Chosen by expected gain. Fewer than {ENOUGH_TO_LEARN} mixes have {' or '.join(early)}, so "
            "rules of thumb helped to choose and no prediction of it is shown."
        )
    return "Chosen by expected gain. These are experiments, and some are expected to miss the limits."


def _sheet(judge: Judge, mixes: pd.DataFrame, ages: tuple[float, ...]) -> pd.DataFrame:
    space = judge.space
    recipes = mixes[space.recipe_fields].map(lambda v: float(f"{v:.6g}") if isinstance(v, float) else v)
    # Named after the recipe, so that names from different rounds do not collide.
    names = [f"mix-{zlib.crc32(repr(row).encode()) % 16**6:06x}" for row in recipes.to_numpy().tolist()]
    recipes.insert(0, "mix", names)
    recipes.insert(0, "study", space.lab or OWN_LAB)
    figures = [space.cost, space.carbon]
    figures += [f"{end}_{subject_name(s)}" for s in judge.subjects for end in ENDS]
    if judge.on_targets and all(limit.field in judge.models for limit in judge.on_targets):
        figures.append("probability")
    expected = mixes[figures].round(2).join(mixes[["in_domain"] if judge.subjects else []])
    sheet = (
        recipes.assign(**dict.fromkeys(space.family.targets, np.nan)).join(expected).reset_index(drop=True)
    )
    by_age = pd.concat([sheet, *(sheet.assign(**{AGE: age}) for age in ages)])
    return by_age.sort_index(kind="stable").reset_index(drop=True)
