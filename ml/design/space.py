"""Building the design space from the family's plan, the tested mixes and the request."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ml.design import wording
from ml.design.blend import make_blender
from ml.design.dosing import usual_dose
from ml.design.held import held_fields, hold, part_analyses, typical
from ml.design.limits import Limit
from ml.design.recipes import Space
from ml.design.request import Request
from ml.design.tested import (
    narrowed,
    of_one_kind,
    per_yielded_volume,
    practice_in_force,
    with_volumes,
)
from ml.design.variables import Variable, tested_range, variable
from ml.design.volume import AIR, BINDER, COARSE, ENTRAPPED_AIR_PCT, FINE, SAND_RATIO, SAND_SHARE
from ml.results import Dataset
from schemas.design import Plan, load_plan
from schemas.errors import PozzolanError
from schemas.family import Family

NEAR = 0.02  # how close a fixed value is kept where it can only be searched for
TRACE_PCT = 2.0  # of optional parts, in a tested mix that still counts as being without them


def build_space(
    dataset: Dataset, request: Request, explore: bool = False, targets: Sequence[str] = ()
) -> Space:
    """`explore` searches the declared ranges, not the tested ones. Mixes count if tested for `targets`."""
    family, plan = dataset.family, load_plan(dataset.family.name)
    rows = results_for(dataset, request, targets)
    asked, request = request, replace(request, lab=request.lab or _only_lab(rows))
    kind, rows = of_one_kind(rows, plan, request, may_be_new=explore)
    whole = with_volumes(rows, plan, kind)
    by_volume, tested = whole is not None, rows if whole is None else whole
    rows = per_yielded_volume(tested, family) if by_volume else tested
    practice, overridden, rows = practice_in_force(rows, family, plan, request, kind, by_volume)

    parts, mixes = _parts(rows.drop_duplicates("mix_group"), family, plan, request, explore)
    held = hold(rows[rows["mix_group"].isin(mixes["mix_group"])], family, plan, request)
    if AIR in held.unreported:
        held.unreported.remove(AIR)
        held.values |= {AIR: ENTRAPPED_AIR_PCT} if by_volume else {}
    space = Space(
        family,
        plan,
        dataset.feature_sql,
        kind,
        request.lab,
        by_volume,
        blender=make_blender(parts, plan.blend.most_parts, None if explore or mixes.empty else mixes),
        variables=_proportions(mixes, family, plan, request, kind, by_volume, explore),
        held=held,
        pins=_pins(mixes, plan, request, kind) if by_volume else {},
        analyses=part_analyses(mixes, plan, request).dropna(axis=1, how="all"),
        practice=practice + (usual_dose(mixes, plan, request) if by_volume else ()),
        tested=tested,
        similar=mixes,
    )
    space = _completed(space, request)
    return replace(space, assumptions=(*wording.space_assumptions(space, asked), *overridden))


def results_for(dataset: Dataset, request: Request, targets: Sequence[str]) -> pd.DataFrame:
    """The rows that bear on the request, with every column present even if there are none."""
    family, rows = dataset.family, dataset.rows
    if rows.empty:
        types = {f.name: "float64" if f.kind == "number" else "str" for f in family.fields}
        return pd.DataFrame(columns=[*types, "mix_group"]).astype(types)
    named = [*targets, *(item.field for item in request.aims)]
    measured = [name for name in family.targets if name in named and rows[name].notna().any()]
    return rows[rows[measured[0]].notna()] if measured else rows


def _only_lab(rows: pd.DataFrame) -> str | None:
    studies = rows["study"].dropna().unique()
    return studies[0] if len(studies) == 1 else None


def _parts(
    mixes: pd.DataFrame, family: Family, plan: Plan, request: Request, explore: bool
) -> tuple[list[Variable], pd.DataFrame]:
    """The range of each share, and the tested mixes that are made of such parts."""
    declared = plan.blend.parts
    asked = [p for p in declared if _asks_for(request, plan.share(p)) or _asks_for(request, plan.amount(p))]
    spare = [p for p in declared if declared[p].optional and p not in asked]
    plain = narrowed(mixes, mixes[[plan.share(p) for p in spare]].sum(axis=1) <= TRACE_PCT)
    if len(mixes) and len(plain) == len(mixes):  # none was left out, or too few do without
        spare = [p for p in spare if (mixes[plan.share(p)].fillna(0) <= TRACE_PCT).mean() >= 0.5]
    parts = []
    for name, part in declared.items():
        share = family.field(plan.share(name))
        tested = None if explore or plain.empty else plain[share.name].fillna(0)
        if name in spare or request.fixed.get(plan.amount(name)) == 0:
            parts.append(Variable(share.name, 0, 0, plan.blend.step))
        else:
            parts.append(variable(share, part.range, plan.blend.step, part.least, tested, request))
        insists = parts[-1].low > 0 or request.fixed.get(plan.amount(name))
        if name in asked and insists and tested is not None and not (tested > 0).any():
            raise PozzolanError(
                f"No tested mix of this type has {name}, so its effect is unknown. Leave it out, or "
                "cast some: `pozzolan suggest --explore` plans them."
            )
    return parts, plain


def _asks_for(request: Request, name: str) -> bool:
    bound = request.bounds.get(name)
    floors = [limit.low for limit in request.limits if limit.field == name]
    return bool(request.fixed.get(name) or (bound and bound.high > 0) or max(floors, default=0) > 0)


def _proportions(
    mixes: pd.DataFrame,
    family: Family,
    plan: Plan,
    request: Request,
    kind: str | None,
    by_volume: bool,
    explore: bool,
) -> tuple[Variable, ...]:
    """The range of each proportion that these mixes are described by."""

    def lacks(name: str) -> bool:
        return bool(name) and not by_volume and len(mixes) > 0 and mixes[name].isna().all()

    found = []
    for name, declared in plan.proportions.items():
        if lacks(declared.split_by) or (declared.instead_of and not lacks(declared.instead_of)):
            continue
        usual, known = declared.by_kind.get(kind or "", declared.range), mixes[name].dropna()
        unreported = known.empty and len(mixes) > 0 and not request.mentions(name)
        if name == SAND_SHARE and not (by_volume and kind == "concrete"):
            continue
        if not by_volume and (unreported or name.endswith("_kg_m3")):
            continue
        tested = None if explore or known.empty else known
        made = variable(family.field(name), usual, declared.step, declared.least, tested, request)
        if declared.optional and not _asks_for(request, name) and not known.min() > 0:
            made = replace(made, low=0, high=0)
        # Less water costs nothing per tonne of binder, so a search would always choose the least.
        unweighable = declared.needs_volume and not by_volume and name not in request.bounds
        if unweighable or (unreported and not explore):
            own = mixes.loc[mixes["study"] == request.lab, name].dropna()
            middle = typical(own if len(own) else known) if len(known) else round(sum(usual) / 2, 2)
            value = float(np.clip(middle, made.low, made.high))
            made = replace(made, low=value, high=value)
        found.append(made)
    return tuple(found)


def _pins(mixes: pd.DataFrame, plan: Plan, request: Request, kind: str | None) -> dict[str, float]:
    """The fixed values that can be built into every recipe."""
    fixed = dict(request.fixed)
    ratios = tested_range(mixes[SAND_RATIO], 0.01)
    if kind != "concrete" and ratios and ratios[0] == ratios[1] and not request.mentions(BINDER):
        fixed.setdefault(SAND_RATIO, ratios[0])
    if kind != "concrete" and SAND_RATIO in fixed:
        return {SAND_RATIO: float(fixed[SAND_RATIO])}
    names = [plan.amount(part) for part in plan.blend.parts if plan.share(part) not in fixed]
    names += [a for name, dose in plan.proportions.items() if name not in fixed for a in dose.amounts]
    if kind == "concrete" and SAND_SHARE not in fixed:
        names += [name for name in (COARSE, FINE, SAND_RATIO) if name in fixed][:1]
    return {name: float(fixed[name]) for name in names if name in fixed}


def _completed(space: Space, request: Request) -> Space:
    """Hold the inputs that recipes would otherwise lack, and turn the other wishes into limits."""
    family, mixes = space.family, space.similar
    example = space.recipes(space.middle).iloc[0]
    built = {v.field for v in (*space.blender.parts, *space.variables)} | set(space.pins)
    conditions = held_fields(family, space.plan)
    values, limits = dict(space.held.values), list(request.bounds.values())
    for name, value in request.fixed.items():
        if name in conditions or name == space.plan.kind_field:
            continue
        if name.endswith("_kg_m3") and not space.by_volume and value != 0:
            raise PozzolanError(
                f"{name} cannot be fixed: the tested mixes of this type do not give whole recipes, so only "
                "shares and ratios are designed. Fix one of those."
            )
        if name not in built and family.field(name).role == "input" and pd.isna(example.get(name)):
            values[name] = value
        elif isinstance(value, float) and (space.by_volume or not name.endswith("_kg_m3")):
            margin = 0 if name in built else NEAR * abs(value)
            limits.append(Limit(name, value - margin, value + margin))
    for name in family.features:
        lacking = family.field(name).role == "input" and name not in conditions and pd.isna(example[name])
        if lacking and name not in values and mixes[name].notna().mean() > 0.5:
            values[name] = typical(mixes[name])
    # Fixing an amount moves the shares and ratios, which must still keep their ranges.
    if set(space.pins) - {SAND_RATIO} or (space.pins and space.kind == "concrete"):
        moved = [v for v in (*space.blender.parts, *space.variables) if v.varies]
        limits += [Limit(v.field, v.low, v.high) for v in moved if not request.mentions(v.field)]
    return replace(space, held=replace(space.held, values=values), limits=tuple(limits))
