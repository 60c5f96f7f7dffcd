"""Saying what a design assumes."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from ml.design.judge import Judge
from ml.design.limits import quantity
from ml.design.recipes import Space
from ml.design.request import Request
from ml.design.tested import Practice, count_mixes
from schemas.family import Family


def space_assumptions(space: Space, request: Request) -> list[str]:
    family, plan = space.family, space.plan
    kind = space.kind or f"a mix of unreported {family.field(plan.kind_field).label.lower()}"
    if space.tested.empty:
        said = [f"Designed as {kind}, within declared ranges: nothing of this type has been tested."]
    else:
        said = [f"Designed as {kind}, from {count_mixes(space.tested):,} tested mixes of that type."]
    if space.kind != plan.kinds[0] and not plan.volume_footprint:
        said.append(f"The figures are for {kind}, and are not those of {plan.kinds[0]}.")
    if plan.volume_footprint and not space.by_volume:
        said.append("Only the binder is designed: the tested mixes of this type give no aggregate amounts.")
    said.append(f"Cost and carbon are per {space.footprint.basis}, from the factors in factors.csv.")
    if space.lab and not (space.tested["study"] == space.lab).any():
        said.append(f"For {space.lab}, which has no results of this type yet.")
    elif space.lab:
        only = "" if request.lab else ", the only lab in the data; other labs may differ by 15% or more"
        said.append(f"For the materials and testing of {space.lab}{only}.")
    else:
        said.append("For a lab that is not in the data, so margins are wide. Name yours to narrow them.")
    return said + _inputs(space, request) + _analyses(space)


def _inputs(space: Space, request: Request) -> list[str]:
    family, proportions = space.family, (*space.blender.parts, *space.variables)
    values = space.held.values | {v.field: v.low for v in proportions if v.high == v.low > 0} | space.pins
    lists = {
        "Fixed as asked": _settings(family, {n: v for n, v in values.items() if n in request.fixed}),
        "Held at usual values": _settings(
            family, {n: v for n, v in values.items() if n not in request.fixed}
        ),
        "Searched": [
            f"{family.field(v.field).label} {v.low:.4g} to {quantity(family, v.field, v.high)}"
            for v in space.searched
        ],
        "Chosen among tested materials, all at one price": _labels(
            family, (n for table in space.held.choices for n in table)
        ),
        "Kept close to what was asked, as they follow from the rest": [
            limit.said(family)
            for limit in space.limits
            if limit.field in request.fixed and limit.low < limit.high
        ],
        "Not used (excluded, not asked for or hardly tested)": _labels(
            family, (v.field for v in proportions if v.high == 0)
        ),
        "Not reported for these mixes, so unknown": _labels(family, space.held.unreported),
        "Never varied in the data, so the models cannot show their effect": _labels(
            family,
            (name for name in (*request.fixed, *request.bounds) if _never_varied(space, request, name)),
        ),
    }
    return [f"{heading}: {'; '.join(items)}." for heading, items in lists.items() if items]


def _never_varied(space: Space, request: Request, name: str) -> bool:
    seen = space.tested[name].dropna().unique()
    if space.tested.empty or name == space.plan.kind_field or len(seen) > 1:
        return False
    return request.fixed.get(name) not in (*seen, 0)


def _analyses(space: Space) -> list[str]:
    if space.analyses.empty:
        return []
    used = [part.field for part in space.blender.parts if part.high > 0]
    figures = ("/".join(f"{value:.3g}" for value in space.analyses.loc[part]) for part in used)
    parts = "; ".join(
        f"{label} {text}" for label, text in zip(_labels(space.family, used), figures, strict=True)
    )
    names = "/".join(label.split()[-1] for label in _labels(space.family, space.analyses))
    return [f"Analyses in % ({names}), as given or else estimated from the tested blends: {parts}."]


def judged_assumptions(
    judge: Judge, warnings: list[str], baselines: pd.DataFrame, simulated: bool
) -> list[str]:
    """Everything that a reader of the front should know."""
    space, level = judge.space, judge.request.confidence
    said = ["SIMULATED: these designs rest on simulated records, not on measurements."] if simulated else []
    said += judge.assumptions
    if judge.on_targets and level:
        said.append(
            f"The limits hold together at {100 * level:g}% confidence, the scatter of one test included."
        )
    elif any(limit.confidence is None for limit in judge.on_targets):
        said.append("Limits hold on the predicted mean only: about half of the tests will miss them.")
    said += [*space.assumptions, *_practice(judge), *warnings]
    for _, row in baselines.iterrows():
        name = row["baseline"].replace("measured", "tested")  # which is true of simulated records too
        figures = f"cost {row[space.cost]:.4g}, carbon {row[space.carbon]:.4g}"
        said.append(f"{name[0].upper()}{name[1:]} ({figures}): {row['description']}.")
    if baselines["baseline"].str.endswith("measured").any():
        said.append("A tested mix counts if it passed, however narrowly, so savings on it can be negative.")
    elif judge.on_targets:
        said.append("No comparable tested mix meets these limits, so there is no saving against one.")
    return said


def _practice(judge: Judge) -> list[str]:
    """The rules that can bind: those on what is held, or kept by a range, would only be noise."""
    space = judge.space
    ranges = {v.field: (v.low, v.high) for v in (*space.blender.parts, *space.variables)}

    def idle(rule: Practice) -> bool:
        name = rule.limit.field
        if name in space.held.values or name in space.held.unreported:
            return True
        parts = (limit for limit in (rule.limit, rule.unless) if limit and limit.field in ranges)
        return any(limit.holds(ranges[limit.field]).all() for limit in parts)

    by_reason: dict[str, list[str]] = {}
    for rule in judge.practice:
        if not idle(rule):
            by_reason.setdefault(rule.why, []).append(rule.said(space.family))
    return [f"Kept for {why}, unless you set your own limit: {'; '.join(r)}." for why, r in by_reason.items()]


def cautions(judge: Judge, front: pd.DataFrame) -> list[str]:
    """The figures of a front that cannot be relied on, and why."""
    space, said = judge.space, []
    features = space.featurise(front)
    if space.by_volume and "predicted_slump_mm" not in front:
        said.append("There is no model of slump for these mixes: confirm workability in a trial batch.")
    for target, model in judge.models.items():
        label = space.family.field(target).label.lower()
        if not any(name.startswith(f"predicted_{target}") for name in front):
            continue
        if model.card.get("better_than_mean") is False:
            said.append(f"The model of {label} is no better than the mean. Do not rely on it.")
        elif model.card.get("better_than_mean_on_new_study") is False and space.lab not in model.studies:
            said.append(f"For a new lab the model of {label} is no better than the mean. Test it in a trial.")
        elif f"predicted_{target}" in front and (model.domain(features) > 1).any():
            said.append(f"Few mixes like these were tested for {label}, so its figure is only a guess.")
        if space.lab and space.lab not in model.studies:
            said.append(f"The model of {label} has no results from this lab, so its margin is wide.")
    for name in (space.cost, space.carbon):
        if front[name].isna().any():
            missing = judge.missing_factors(judge.footprint(features))
            said.append(f"{space.family.field(name).label} is unknown: factors.csv lacks {missing}.")
    return said


def _settings(family: Family, values: dict[str, Any]) -> list[str]:
    return [f"{family.field(name).label} {quantity(family, name, value)}" for name, value in values.items()]


def _labels(family: Family, names: Iterable[str]) -> list[str]:
    return [family.field(name).label.removesuffix(" share") for name in names]
