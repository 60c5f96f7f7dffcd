"""Plain Portland concrete for the same job, to measure savings against."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ml.design.judge import Judge
from ml.design.limits import AGE
from ml.design.problem import pose
from ml.design.request import Objective
from ml.design.search import Budget, best, search
from ml.design.strength_classes import CLASS_AGE, SHAPE, SIZE, STRENGTH, as_cube
from ml.design.tested import count_mixes
from ml.design.variables import FEWEST_USERS
from ml.design.volume import AIR, WATER_RATIO, Filler
from ml.results import Dataset
from schemas.errors import PozzolanError

CEMENT_SHARE, CEMENT = "cement_pct", "cement_kg_m3"
BUDGET = Budget(population=24, offspring=200, generations=5)

# ACI 211.1, without air entrainment: mean 28-day cylinder strength against water/cement ratio,
# and the water for a 25 to 50 mm slump with 25 mm aggregate.
ACI_STRENGTHS_MPA = (15, 20, 25, 30, 35, 40, 45)
ACI_RATIOS = (0.79, 0.69, 0.61, 0.54, 0.47, 0.42, 0.38)
ACI_WATER_KG_M3 = 179.0
USUAL_SAND_SHARE = 0.42
MARGIN_MPA = 8.0  # of the mean over the required strength, as in EN 1992-1-1


def plain_portland(judge: Judge, dataset: Dataset, seed: int) -> tuple[pd.Series, str] | None:
    """The reference mix with its cost and carbon, and how it was arrived at."""
    space = judge.space
    if CEMENT_SHARE not in space.blender.fields:
        return None
    if not space.by_volume:
        binder = pd.DataFrame({CEMENT_SHARE: [100.0], space.plan.kind_field: space.kind})
        binder[[name for name, dose in space.plan.proportions.items() if dose.instead_of]] = 0.0
        mix = judge.footprint(space.featurise(binder.assign(**{WATER_RATIO: 0.5}))).iloc[0]
        return mix, "a tonne of Portland cement, whatever its strength"
    return _designed(judge, dataset, seed) or _by_table(judge)


def _designed(judge: Judge, dataset: Dataset, seed: int) -> tuple[pd.Series, str] | None:
    space, request = judge.space, judge.request
    if count_mixes(space.tested, space.tested[CEMENT_SHARE] >= 99) < FEWEST_USERS or not judge.on_targets:
        return None
    kept = {*space.family.targets, *space.plan.proportions}
    shared = {
        name: value for name, value in request.fixed.items() if name in kept or name in space.held.values
    }
    request = replace(
        request,
        limits=tuple(limit for limit in request.limits if limit.field in kept),
        fixed=shared | {CEMENT_SHARE: 100.0, space.plan.kind_field: str(space.kind)},
        bounds={name: bound for name, bound in request.bounds.items() if name in kept},
        objectives=(Objective("carbon"),),
        vary=(),
    )
    try:
        found = search(pose(dataset, judge.models, judge.footprint_sql, request), seed, BUDGET)
    except PozzolanError:  # such as no factor for cement
        return None
    lowest = best(found)
    how = "the lowest-carbon mix of cement alone that the same model passes for the same limits"
    return (found.table.iloc[lowest[0]], how) if len(lowest) else None


def _by_table(judge: Judge) -> tuple[pd.Series, str] | None:
    space, held = judge.space, judge.space.held.values
    floors = [
        lim.low
        for lim in judge.on_targets
        if lim.field == STRENGTH and (lim.age or held.get(AGE)) == CLASS_AGE
    ]
    if space.kind != "concrete" or not np.isfinite(required := max(floors, default=np.nan)):
        return None
    cube = as_cube(held.get(SHAPE), held.get(SIZE), required, space.featurise)
    cube_per_cylinder = as_cube("cylinder", 150, required, space.featurise) / required
    cylinder = (required if np.isnan(cube) else cube) / cube_per_cylinder
    mean = cylinder + (MARGIN_MPA if judge.request.confidence else 0)
    ratio = np.interp(mean, ACI_STRENGTHS_MPA, ACI_RATIOS)
    others = {amount: 0.0 for dose in space.plan.proportions.values() for amount in dose.amounts}
    amounts = others | {CEMENT: ACI_WATER_KG_M3 / ratio, space.plan.mixing_water: ACI_WATER_KG_M3}
    paste = pd.DataFrame([amounts | {AIR: held.get(AIR)}])
    recipe = Filler(space.yields, paste, has_coarse=True).fill(paste, USUAL_SAND_SHARE)
    how = f"a rule of thumb (ACI 211.1) for a mean of {min(mean, ACI_STRENGTHS_MPA[-1]):.0f} MPa on cylinders"
    if mean > ACI_STRENGTHS_MPA[-1]:
        how += ", where its table ends, so that savings are understated"
    return judge.footprint(space.featurise(recipe)).iloc[0], how
