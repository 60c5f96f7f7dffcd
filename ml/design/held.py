"""Inputs that are not searched: age, specimen, curing and the materials themselves."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ml.design.limits import AGE, Limit
from ml.design.request import Request
from ml.design.tested import own_or_all
from ml.design.variables import Variable, round_step, tested_range, variable
from schemas.design import Plan, Value
from schemas.errors import PozzolanError
from schemas.families import FAMILIES
from schemas.family import Family

# Of each part's analysis towards the mean blend, which settles parts that are always used together.
SHRINKAGE = 0.01
CLOSE = 0.2  # as a share of a held value


@dataclass
class Held:
    values: dict[str, Any] = field(default_factory=dict)
    freed: list[Variable] = field(default_factory=list)  # by the user's bounds
    choices: list[pd.DataFrame] = field(default_factory=list)  # tested materials to choose among, a row each
    unreported: list[str] = field(default_factory=list)


def held_groups(family: Family, plan: Plan) -> list[dict[str, Value]]:
    """The family's groups, and one for each input that the lab has added."""
    own = [f.name for f in family.with_role("input") if f.name not in FAMILIES[family.name].by_name]
    return [*plan.held, *(dict.fromkeys([name]) for name in own)]


def held_fields(family: Family, plan: Plan) -> set[str]:
    return {name for group in held_groups(family, plan) for name in group}


def hold(results: pd.DataFrame, family: Family, plan: Plan, request: Request) -> Held:
    """Typical tested values, the lab's own if it has results, unless the request gives others."""
    held = Held()
    for group in held_groups(family, plan):
        names = list(group)
        rows = results[["study", *names]]
        # What a lab never reported stays blank, as in its own results, rather than become someone else's.
        guide = own_or_all(rows, request.lab)
        chosen = [name for name in names if name in request.vary]
        if chosen and not any(name in request.fixed or name in request.bounds for name in names):
            held.choices.append(_materials(rows, names, chosen))
            continue
        # Each value narrows the rows that the next is taken from, beginning with the user's.
        for name in sorted(names, key=lambda name: not request.mentions(name)):
            value = _value(name, group[name], guide, rows, request)
            if name in request.bounds:
                freed = _freed(family, name, rows[name], request)
                held.freed.append(freed)
                value = (freed.low + freed.high) / 2
            elif value is None:
                held.unreported += [name] if guide[name].isna().all() else []
                continue
            else:
                held.values[name] = value
            nearest = (_nearest(some, name, value) for some in (guide, rows))
            guide = next((near for near in nearest if len(near)), rows)
    return held


def typical(values: pd.Series) -> Any:
    """The commonest text or the middle number: a value that was really tested."""
    known = values.dropna()
    if known.empty:
        return None
    if pd.api.types.is_numeric_dtype(known):
        return round(float(known.quantile(0.5, interpolation="lower")), 4)
    return known.mode().iloc[0]


def _value(name: str, declared: Value, guide: pd.DataFrame, rows: pd.DataFrame, request: Request) -> Any:
    if name in request.fixed:
        return request.fixed[name]
    limits = [limit for limit in request.limits if limit.field == name]
    if rows.empty:
        value = declared
    elif name == AGE:
        ages = rows[name].dropna()
        value = declared if ages.min() <= declared <= ages.max() else next(iter(ages.mode()), None)
    else:
        value = typical(guide[name])
    for limit in limits:
        value = _kept(value, limit, rows[name])
    return value


def _kept(value: Any, limit: Limit, tested: pd.Series) -> Any:
    if value is not None and limit.holds(value):
        return value
    inside = typical(tested[limit.holds(tested)])
    return inside if inside is not None else limit.low if math.isfinite(limit.low) else limit.high


def _nearest(rows: pd.DataFrame, name: str, value: Any) -> pd.DataFrame:
    """The rows closest to the value, if they are close at all."""
    if isinstance(value, str):
        return rows[rows[name] == value]
    gaps = (rows[name] - value).abs()
    return rows[(gaps == gaps.min()) & (gaps <= CLOSE * abs(value))]


def _freed(family: Family, name: str, tested: pd.Series, request: Request) -> Variable:
    bound, subject = request.bounds[name], family.field(name)
    seen = tested_range(tested, 1e-6) or subject.usual or subject.bounds or (bound.low, bound.high)
    span = min(bound.high, seen[1]) - max(bound.low, seen[0])
    if not math.isfinite(span):
        raise PozzolanError(f"Give both ends of the range of {name}, as {name}=LOW..HIGH.")
    step = round_step(span if span > 0 else abs(seen[1]) or 1)
    return variable(subject, seen, step, 0, tested if tested.notna().any() else None, request)


def _materials(rows: pd.DataFrame, names: list[str], chosen: list[str]) -> pd.DataFrame:
    materials = rows[names].dropna(subset=chosen).drop_duplicates().sort_values(names)
    if materials.empty:
        raise PozzolanError(
            f"This preset chooses {' and '.join(chosen)}, which the tested mixes of this type do not report. "
            "Design without the preset, or try it on the simulated data of `pozzolan demo`."
        )
    return materials.reset_index(drop=True)


def part_analyses(rows: pd.DataFrame, plan: Plan, request: Request) -> pd.DataFrame:
    """Each part's analysis, as the user gives it or as best explains the tested blends."""
    shares = [plan.share(part) for part in plan.blend.parts]
    table = pd.DataFrame(np.nan, index=shares, columns=list(plan.blend.analyses.values()))
    for name in table:
        known = rows[rows[name].notna() & (rows[shares].sum(axis=1) > 0)]
        if len(known):
            # The lab's own materials count for far more than other people's.
            weights = np.where(known["study"] == request.lab, 100.0, 1.0)[:, None]
            blends, mean = known[shares].fillna(0).to_numpy(dtype=float) / 100, known[name].mean()
            gram = blends.T @ (weights * blends) + SHRINKAGE * np.eye(len(shares))
            offsets = np.linalg.solve(gram, (weights * blends).T @ (known[name] - mean).to_numpy())
            table[name] = np.clip(mean + offsets, 0, 100).round(1)
    for (part, name), value in request.analyses.items():
        table.loc[plan.share(part), name] = value
    return table.drop(columns=[name for name in table if name in request.fixed])
