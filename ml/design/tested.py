"""Choosing the measured mixes that a design starts from and is compared with."""

from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np
import pandas as pd

from ml.design.limits import Limit, parse_limit
from ml.design.request import Request
from schemas.design import Plan
from schemas.errors import PozzolanError
from schemas.family import Family

ENOUGH_MIXES = 8  # fewer say too little about what is usual
YIELD = "yield_m3"


@dataclass(frozen=True)
class Practice:
    """A rule of ordinary practice. On a target it holds for the predicted mean."""

    limit: Limit
    unless: Limit | None
    why: str

    @property
    def text(self) -> str:
        return f"{self.limit.text} unless {self.unless.text}" if self.unless else self.limit.text

    def said(self, family: Family) -> str:
        return " unless ".join(limit.said(family) for limit in (self.limit, self.unless) if limit)

    def shortfall(self, rows: pd.DataFrame) -> np.ndarray:
        """Zero where the rule is kept, or cannot be judged."""
        shortfall = np.where(rows[self.limit.field].isna(), 0, self.limit.shortfall(rows[self.limit.field]))
        if self.unless:
            return np.minimum(shortfall, self.unless.shortfall(rows[self.unless.field]))
        return shortfall


def count_mixes(rows: pd.DataFrame, where: pd.Series | np.ndarray | None = None) -> int:
    mixes = rows["mix_group"]
    return (mixes if where is None else mixes[where]).nunique()


def check_lab(results: pd.DataFrame, lab: str | None) -> None:
    studies = sorted(results["study"].dropna().unique())
    if lab is not None and lab not in studies:
        close = get_close_matches(lab, studies, n=3, cutoff=0.5) or studies[:5]
        such_as = f", such as {' or '.join(map(repr, close))}" if close else ""
        raise PozzolanError(
            f"No results come from a lab named {lab!r}. Name a `study` that has some{such_as}, "
            "or name none to design for a lab that is not in the data."
        )


def own_or_all(rows: pd.DataFrame, lab: str | None) -> pd.DataFrame:
    """The lab's own rows, if it has any."""
    own = rows["study"] == lab
    return rows[own] if own.any() else rows


def too_few(count: int, of: int) -> bool:
    return count < min(ENOUGH_MIXES, of / 4)


def narrowed(rows: pd.DataFrame, keep: pd.Series | np.ndarray) -> pd.DataFrame:
    """The rows to keep, if they are enough to go by; otherwise all of them."""
    enough = count_mixes(rows, keep) >= min(ENOUGH_MIXES, max(count_mixes(rows) / 2, 1))
    return rows[keep] if enough else rows


def of_one_kind(
    rows: pd.DataFrame, plan: Plan, request: Request, may_be_new: bool
) -> tuple[str | None, pd.DataFrame]:
    """The kind to design, such as concrete or mortar, and its rows. None: the data does not say."""
    kinds = rows[plan.kind_field]
    if asked := request.fixed.get(plan.kind_field):
        if len(rows) and not may_be_new and not (kinds == asked).any():
            tested = ", ".join(sorted(kinds.dropna().unique())) or f"of unknown {plan.kind_field}"
            raise PozzolanError(
                f"No {asked} has been tested (the data is {tested}), so none can be designed. "
                f"Leave {plan.kind_field} out, or cast some: `pozzolan suggest --explore` plans them."
            )
        return str(asked), rows[kinds == asked]
    if rows.empty:
        return plan.kinds[0], rows
    guide = own_or_all(rows[["study", "mix_group", plan.kind_field]], request.lab)
    counts = {kind: count_mixes(guide, guide[plan.kind_field] == kind) for kind in plan.kinds}
    unknown = count_mixes(guide, guide[plan.kind_field].isna())
    most = max(*counts.values(), unknown)
    for kind, count in counts.items():
        if count == most or count >= max(2 * ENOUGH_MIXES, most / 10):
            return kind, rows[kinds == kind]
    return None, rows[kinds.isna()]


def with_volumes(rows: pd.DataFrame, plan: Plan, kind: str | None) -> pd.DataFrame | None:
    """The rows that are whole recipes, if there are enough to design by the cubic metre."""
    if plan.volume_footprint is None or kind in (None, "paste"):
        return None
    whole = (rows[YIELD] > 0) & (rows["fine_aggregate_kg_m3"] > 0)
    enough = count_mixes(rows, whole) >= min(2 * ENOUGH_MIXES, count_mixes(rows) / 2)
    return rows[whole] if enough else None


def per_yielded_volume(rows: pd.DataFrame, family: Family) -> pd.DataFrame:
    """Amounts for the volume that they really fill; some sources' cubic metres are a fifth too large."""
    amounts = [f.name for f in family.fields if f.unit == "kg/m³" and f.name in rows]
    return rows.assign(**{name: rows[name] / rows[YIELD] for name in amounts}, **{YIELD: 1.0})


def practice_in_force(
    rows: pd.DataFrame, family: Family, plan: Plan, request: Request, kind: str | None, by_volume: bool
) -> tuple[tuple[Practice, ...], list[str], pd.DataFrame]:
    """The rules that neither user nor data overrides, what to say of the rest, and rows of like curing."""
    rules, said = [], []
    conditions = {name for group in plan.held for name in group}
    for declared in plan.practice:
        unless = parse_limit(declared.unless, family) if declared.unless else None
        rule = Practice(parse_limit(declared.limit, family), unless, declared.why)
        applies = not declared.kinds or (by_volume and kind in declared.kinds)
        if not applies or _overridden(rule.limit, request):
            continue
        keeps, own = rule.shortfall(rows) == 0, rows["study"] == request.lab
        if too_few(count_mixes(rows, keeps), count_mixes(rows)):
            said.append(f"Not kept, as too few tested mixes keep it: {rule.said(family)} ({rule.why}).")
        elif declared.kinds and count_mixes(rows, own & keeps) < count_mixes(rows, own) / 2:
            said.append(f"Not kept, as most of this lab's mixes do not: {rule.said(family)} ({rule.why}).")
        else:
            rules.append(rule)
            # Mixes from an oven say little about the proportions that suit a room.
            rows = rows[keeps] if rule.limit.field in conditions else rows
    return tuple(rules), said, rows


def _overridden(rule: Limit, request: Request) -> bool:
    """Whether the user has limited the same side of the same field, or has ruled the rule out."""
    return rule.field in request.fixed or any(
        (np.isfinite(own.low) and np.isfinite(rule.low))
        or (np.isfinite(own.high) and np.isfinite(rule.high))
        or own.high < rule.low
        or own.low > rule.high
        for own in (*request.limits, *request.bounds.values())
        if own.field == rule.field
    )
