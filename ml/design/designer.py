"""From a request to a front of mixes, with its picks, savings and assumptions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ml.design.diagnosis import unreachable
from ml.design.held import held_fields
from ml.design.judge import Assessment, Judge, subject_name
from ml.design.limits import NO_LIMITS
from ml.design.measured import measured_mixes
from ml.design.neighbours import Neighbours, mix_name
from ml.design.picks import named_points, thinned
from ml.design.portland import plain_portland
from ml.design.problem import pose
from ml.design.request import Objective, Request
from ml.design.result import BASELINES, CHEAPEST, LOWEST_CARBON, PORTLAND, Design
from ml.design.search import Budget, best, search
from ml.design.wording import cautions, judged_assumptions
from ml.results import Dataset
from schemas.errors import PozzolanError

if TYPE_CHECKING:
    from ml.model.property_model import PropertyModel

STANDARD = Budget()


def design(
    dataset: Dataset,
    models: Mapping[str, PropertyModel],
    footprint_sql: str,
    request: Request,
    seed: int = 0,
    budget: Budget = STANDARD,
) -> Design:
    judge = pose(dataset, models, footprint_sql, request)
    if not judge.subjects:
        raise PozzolanError(
            f'Say what the mix must reach, such as --require "{next(iter(models))}>=40": '
            "with no limit the cheapest mix is simply the weakest."
        )
    portland = plain_portland(judge, dataset, seed)
    # A front must not lose to its own baseline, so a baseline that was designed is a candidate too.
    known = pd.DataFrame([portland[0]]) if portland and "probability" in portland[0] else None
    found = search(judge, seed, budget, known)
    if not found.feasible.any():
        raise unreachable(judge, found, dataset, seed)
    front = front_table(judge, found)
    measured = measured_mixes(judge, dataset.rows)
    baselines = _baselines(judge, measured, portland)
    simulated = bool(dataset.rows["simulated"].any()) or any(m.card.get("simulated") for m in models.values())
    limits = [judge.request.strength_class.name] if judge.request.strength_class else []
    limits += [limit.text for limit in request.limits]
    warnings = cautions(judge, front)
    shown = ["study", "mix", "record_id", judge.space.cost, judge.space.carbon]
    shown += [goal.field for goal in judge.objectives if goal.field not in models]
    shown += [*(f"measured_{subject_name(subject)}" for subject in judge.subjects), "meets_limits"]
    return Design(
        problem=", ".join(limits) or NO_LIMITS,
        front=front.assign(**_savings(judge, front, baselines), simulated=simulated),
        measured=measured[[name for name in dict.fromkeys(shown) if name in measured]],
        baselines=baselines,
        assumptions=judged_assumptions(judge, warnings, baselines, simulated),
        cautions=warnings,
        objectives=[judge.column(goal) for goal in judge.objectives],
        simulated=simulated,
        judge=judge,
    )


def front_table(judge: Judge, found: Assessment) -> pd.DataFrame:
    space, positions = judge.space, best(found)
    goals = found.objectives[positions]
    picks = named_points(goals, [_anchor(judge, goal) for goal in judge.objectives])
    kept = thinned(goals, list(picks.values()))
    # Judged afresh from what is written down, exactly as `predict` would read it.
    written = found.table.iloc[positions[kept]][[*space.recipe_fields, "study"]].reset_index(drop=True)
    table = judge.assess(space.featurise(written), every_target=True).table
    ratios = [*space.plan.proportions, "water_kg_m3"] if space.by_volume else []
    searched = [variable.field for variable in space.searched]
    limited = [item.field for item in judge.aims if item.field not in judge.models]
    predicted = [name for name in table if name.startswith(("predicted_", "lower_", "upper_"))]
    columns = [
        *space.recipe_fields,
        *searched,
        *(name for name in ratios if (table[name] > 0).any()),
        *limited,
    ]
    columns = [name for name in columns if name not in (space.cost, space.carbon)]
    columns += ["study", *predicted, "probability", "in_domain", space.cost, space.carbon]
    names = [", ".join(name for name, at in picks.items() if at == position) or None for position in kept]
    labels = pd.DataFrame({"design": np.arange(1, len(kept) + 1), "pick": pd.Series(names, dtype="str")})
    front = pd.concat([labels, table[list(dict.fromkeys(columns))]], axis=1)
    return front.assign(nearest_mix=(judge.neighbours or Neighbours(space)).names(table))


def _anchor(judge: Judge, goal: Objective) -> str:
    usual = {Objective(judge.space.cost): "cheapest", Objective(judge.space.carbon): "lowest-carbon"}
    name = subject_name((goal.field, goal.age))
    return usual.get(goal, f"{'highest' if goal.maximise else 'lowest'}-{name}")


def _baselines(judge: Judge, measured: pd.DataFrame, portland: tuple[pd.Series, str] | None) -> pd.DataFrame:
    """What savings are measured against: a row each."""
    space, rows = judge.space, []
    passed = measured[measured["meets_limits"]] if judge.on_targets else measured.iloc[:0]
    for name, column in ((CHEAPEST, space.cost), (LOWEST_CARBON, space.carbon)):
        if passed[column].notna().any():
            mix = passed.loc[[passed[column].idxmin()]]
            chance = _chance(judge, mix)
            about = f"{mix_name(mix.iloc[0])}, whose chance by the same model is {chance:.0%}"
            rows.append((name, about, *mix.iloc[0][[space.cost, space.carbon]], chance))
    if portland:
        reference, about = portland
        rows.append((PORTLAND, about, reference[space.cost], reference[space.carbon], np.nan))
    return pd.DataFrame(rows, columns=["baseline", "description", space.cost, space.carbon, "probability"])


def _chance(judge: Judge, mix: pd.DataFrame) -> float:
    """That a measured recipe meets the limits in the design's own lab, with its materials and conditions."""
    space = judge.space
    conditions = held_fields(space.family, space.plan)
    held = {name: value for name, value in space.held.values.items() if name in conditions}
    return judge.chance(space.featurise(mix.assign(**held, study=space.lab)))[0]


def _savings(judge: Judge, front: pd.DataFrame, baselines: pd.DataFrame) -> dict[str, pd.Series]:
    figures, savings = baselines.set_index("baseline"), {}
    for name, baseline in BASELINES.items():
        column = judge.space.cost if name.startswith("cost") else judge.space.carbon
        savings[name] = 100 * (1 - front[column] / (figures[column].get(baseline) or np.nan))
    return savings
