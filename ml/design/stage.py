"""The fronts that every run draws, for the `designs` table."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import pandas as pd

from ml.design.designer import design
from ml.design.diagnosis import Unreachable
from ml.design.measured import measured_mixes
from ml.design.problem import pose
from ml.design.request import FOOTPRINTS, make_request
from ml.design.result import Design, by_problem
from ml.design.search import Budget
from ml.parallel import parallel_map
from ml.results import Dataset, Effort, NotEnoughData, Results
from ml.threads import thread_map
from schemas.design import load_plan
from schemas.errors import PozzolanError

if TYPE_CHECKING:
    from ml.model.property_model import PropertyModel

BUDGETS = {"quick": Budget(24, 128, 5), "standard": Budget(32, 200, 12), "paper": Budget(60, 400, 20)}
# Required strengths are these quantiles of the measured ones, less room for the margin.
QUANTILES = {"quick": (0.4,), "standard": (0.25, 0.5, 0.8), "paper": (0.25, 0.5, 0.75, 0.9)}
ROOM_FOR_MARGIN = 0.85
ROOM_FOR_SEARCH = 0.95
GRADE_STEP = 5
MOST_MEASURED = 2000
MOST_COPIED = 20_000


def default_designs(
    models: Mapping[str, PropertyModel], dataset: Dataset, footprint_sql: str, effort: Effort, seed: int
) -> Results:
    if not models:
        raise NotEnoughData("There is no model to design with.")
    try:
        limits = default_limits(models, dataset, footprint_sql, effort)
    except PozzolanError as error:
        raise NotEnoughData(str(error)) from None

    def attempt(limits: list[str]) -> Design | PozzolanError:
        try:
            request = make_request(dataset.family, limits)
            return design(dataset, models, footprint_sql, request, seed, BUDGETS[effort])
        except PozzolanError as error:
            return error

    # Processes are a quarter faster than threads, but each needs its own copy of the rows.
    spread = parallel_map if len(dataset.rows) <= MOST_COPIED else thread_map
    outcomes = spread(attempt, [[limit] for limit in limits] or [[]])
    if limits and (grade := _grade_within_reach(outcomes[0])):
        outcomes.insert(0, attempt([f"{dataset.family.targets[0]}>={grade:g}"]))
    designs = [outcome for outcome in outcomes if isinstance(outcome, Design)]
    # The lowest grade that is refused says what can be reached; the higher ones would only repeat it.
    refusals = [outcome for outcome in outcomes if isinstance(outcome, PozzolanError)][:1]
    notes = [" ".join(str(refusal).split("\n")[:2]) for refusal in refusals]
    return Results(design_tables(designs) if designs else {}, notes)


def _grade_within_reach(outcome: Design | PozzolanError) -> float:
    """A round strength to try in place of one that was refused; zero if there is none."""
    reachable = outcome.reachable if isinstance(outcome, Unreachable) else None
    return max(reachable or 0, 0) * ROOM_FOR_SEARCH // GRADE_STEP * GRADE_STEP


def design_tables(designs: list[Design]) -> dict[str, pd.DataFrame]:
    first = designs[0]
    measured = first.measured.drop(columns="meets_limits")
    fronts = [one.front.drop(columns="simulated").assign(objectives=", ".join(one.axes)) for one in designs]
    return {
        "designs": by_problem(designs, fronts),
        "design_baselines": by_problem(designs, [one.baselines for one in designs]),
        "design_assumptions": by_problem(
            designs, [pd.DataFrame({"assumption": one.assumptions}) for one in designs]
        ),
        "design_measured": measured.sample(min(len(measured), MOST_MEASURED), random_state=0).sort_index(),
    }


def default_limits(
    models: Mapping[str, PropertyModel], dataset: Dataset, footprint_sql: str, effort: Effort
) -> list[str]:
    """Round strengths that suit the measured mixes; none where a property is itself an objective."""
    family, target = dataset.family, dataset.family.targets[0]
    if target not in models or any(goal not in FOOTPRINTS for goal in load_plan(family.name).objectives):
        return []
    judge = pose(dataset, models, footprint_sql, make_request(family, f"{target}>=0"))
    mixes = measured_mixes(judge, dataset.rows)
    like = mixes[mixes["meets_limits"]] if mixes["meets_limits"].any() else mixes
    strengths = like[f"measured_{target}"] if len(like) else judge.space.tested[target]
    steps = {round(ROOM_FOR_MARGIN * strengths.quantile(share) / GRADE_STEP) for share in QUANTILES[effort]}
    return [f"{target}>={step * GRADE_STEP}" for step in sorted({max(step, 1) for step in steps})]
