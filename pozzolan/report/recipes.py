"""Designed mixes side by side, as an engineer reads a recipe."""

from dataclasses import dataclass, replace

import pandas as pd

from ml.design.result import SAVINGS, title
from pozzolan.report.display import SI, Units, labelled, number
from schemas.design import load_plan
from schemas.family import Family
from schemas.field import Field

AMOUNT = "_kg_m3"


@dataclass(frozen=True)
class Recipes:
    names: list[str]
    groups: dict[str, dict[str, list[str]]]  # heading, then quantity, then a text for each mix
    conditions: str  # what was held for all of them
    remarks: list[str]


def side_by_side(mixes: pd.DataFrame, family: Family, units: Units = SI) -> Recipes:
    """`mixes` are rows of a design's front, or of a sheet of mixes to test."""
    mixes, plan = mixes.dropna(axis=1, how="all"), load_plan(family.name)
    inputs = [field for field in family.with_role("input") if field.name in mixes]
    shares = {plan.share(part) for part in plan.blend.parts}
    designed = shares | set(plan.proportions) | {dose.split_by for dose in plan.proportions.values()}
    weighed = [f for f in inputs if f.name.endswith(AMOUNT) and f.name != "binder_kg_m3"]
    held = [f for f in inputs if f not in weighed and f.name not in designed and mixes[f.name].nunique() == 1]
    # Beside the amounts, the shares and their blended analysis would say the same again.
    said = {f.name for f in held + weighed} | ({*shares, *plan.blend.analyses.values()} if weighed else set())

    def listed(fields: list[Field]) -> dict[str, list[str]]:
        return {
            units.title(field): [
                number(value, 4 if value >= 100 else 3) if value else "–"
                for value in units.shown(field, mixes[field.name])
            ]
            for field in fields
            if field.kind == "number" and mixes[field.name].fillna(0).any()
        }

    derived = [f for f in map(family.by_name.get, mixes) if f and f.role == "derived"]
    bases = filter(None, (plan.footprint, plan.volume_footprint))
    footprint = {name for basis in bases for name in (basis.cost, basis.carbon)}
    savings = {
        heading: [number(round(value, 1)) for value in mixes[name]]
        for name, heading in SAVINGS.items()
        if name in mixes
    }
    proportions = listed([field for field in inputs if field.name not in said])
    groups = {
        "Recipe": listed(weighed) or proportions,
        "Expect (90% interval)": _expected(mixes, family, units),
        "Cost and carbon": listed([f for f in derived if f.name in footprint]) | savings,
        "Proportions": (proportions if weighed else {})
        | listed([f for f in derived if f.name not in footprint]),
    }
    conditions = "; ".join(f"{f.label} {units.text(f, mixes[f.name].iloc[0])}" for f in held)
    names = mix_names(mixes, family)
    tested = zip(names, mixes.get("nearest_mix", []), strict=False)
    remarks = [f"{name.partition(':')[0]} is most like {mix}." for name, mix in tested if pd.notna(mix)]
    if (mixes.filter(like="saving_vs_measured") < 0).any(axis=None):
        remarks.append("A tested mix can do better, since it passed with no margin and these carry one.")
    return Recipes(names, {name: rows for name, rows in groups.items() if rows}, conditions, remarks)


def mix_names(mixes: pd.DataFrame, family: Family) -> list[str]:
    if "design" not in mixes:
        return mixes["mix"].tolist()
    picks = mixes.reindex(columns=["design", "pick"]).to_numpy()
    return [
        f"Mix {number:.0f}" + (f": {labelled(family, pick.replace('-', ' '))}" if pd.notna(pick) else "")
        for number, pick in picks
    ]


def column_field(family: Family, column: str) -> Field:
    """The field of a front's column, labelled for it: a target may be predicted at an age of its own."""
    name = column.removeprefix("predicted_")
    field = family.field(name if name in family.by_name else name.rpartition("_at_")[0])
    return replace(field, label=title(family, column).removesuffix(f" ({field.unit})"))


def _expected(mixes: pd.DataFrame, family: Family, units: Units) -> dict[str, list[str]]:
    rows = {}
    for column in mixes.columns[mixes.columns.str.startswith("predicted_")]:
        field = column_field(family, column)
        ends = [column.replace("predicted_", end, 1) for end in ("predicted_", "lower_", "upper_")]
        rows[units.title(field)] = [
            "{} ({}\u00a0to\u00a0{})".format(*map(number, three))
            for three in units.shown(field, mixes[ends].to_numpy())
        ]
    if "probability" in mixes:
        # Rounded down, so that a chance never reads as a certainty.
        rows["Chance of meeting the limits"] = [
            f"{min(int(100 * p + 1e-6), 99)}%" for p in mixes["probability"]
        ]
    return rows
