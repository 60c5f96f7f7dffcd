"""The measured mixes that a design is set beside, and which of them met the same limits."""

import numpy as np
import pandas as pd

from ml.design.held import held_fields
from ml.design.judge import Judge, subject_name
from ml.design.limits import AGE, Limit
from ml.design.strength_classes import AS_CUBE, SHAPE, SIZE, STRENGTH, as_cube
from ml.design.tested import own_or_all, per_yielded_volume
from ml.design.volume import AIR, WATER_RATIO

SAME = 0.05  # ages, and ratios that a binder design holds, count as equal within this share


def measured_mixes(judge: Judge, rows: pd.DataFrame) -> pd.DataFrame:
    """One row for each tested mix of the design's type, from its lab if it has one, at current factors."""
    space = judge.space
    rows = rows[rows["mix_group"].isin(space.tested["mix_group"])]
    if space.kind:
        rows = rows[rows[space.plan.kind_field] == space.kind]
    rows = own_or_all(rows, space.lab)
    conditions = held_fields(space.family, space.plan)
    keys = ["study", "mix_group", *sorted(conditions - {AGE, SHAPE, SIZE})]
    rows = rows.assign(_mix=rows.groupby(keys, dropna=False, sort=False).ngroup())
    mixes = rows.drop_duplicates("_mix").set_index("_mix")
    results = {subject: _results(judge, rows, *subject).reindex(mixes.index) for subject in judge.subjects}
    tested = results[judge.subjects[0]].notna()
    mixes = mixes[tested]
    if space.by_volume and AIR in space.held.values and mixes[AIR].isna().any():
        # Air is free, so a mix that reports none must be given the design's to be compared with it.
        aired = space.featurise(mixes.assign(**{AIR: mixes[AIR].fillna(space.held.values[AIR])}))
        mixes = aired.join(mixes.drop(columns=aired.columns, errors="ignore"))
    mixes = judge.footprint(mixes)

    comparable = per_yielded_volume(mixes, space.family) if space.by_volume else mixes
    comparable = comparable.assign(**{name: mixes[name] for name in (space.cost, space.carbon)})
    checks = [limit.holds(results[limit.field, limit.age][tested]) for limit in judge.on_targets]
    checks += [lim.holds(comparable[lim.field]) for lim in (*judge.on_recipe, *_held_ratios(judge))]
    checks += [rule.shortfall(mixes) == 0 for rule in space.practice if rule.limit.field in conditions]
    measured = {f"measured_{subject_name(subject)}": values[tested] for subject, values in results.items()}
    meets = np.all([np.ones(len(mixes), dtype=bool), *checks], axis=0)
    return mixes.assign(**measured, meets_limits=meets).reset_index(drop=True)


def _results(judge: Judge, rows: pd.DataFrame, target: str, age: float | None) -> pd.Series:
    """Each mix's mean result at that age; strengths as on the design's specimen, where they convert."""
    held, values = judge.space.held.values, rows[target]
    if target == STRENGTH:
        factor = as_cube(held.get(SHAPE), held.get(SIZE), 40.0, judge.space.featurise) / 40.0
        values = (rows[AS_CUBE] / factor).fillna(values)
    age = age or held.get(AGE)
    if age and AGE in judge.models[target].inputs:
        values = values.where((rows[AGE] - age).abs() <= SAME * age)
    return values.groupby(rows["_mix"]).mean()


def _held_ratios(judge: Judge) -> list[Limit]:
    """Per tonne of binder a drier mix is stronger for nothing, so only like is compared with like."""
    space = judge.space
    if space.by_volume:
        return []
    held = (v for v in space.variables if v.field == WATER_RATIO and not v.varies)
    return [Limit(v.field, v.low * (1 - SAME), v.low * (1 + SAME)) for v in held]
