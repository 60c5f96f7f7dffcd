"""Predicting one mix as it is typed."""

from functools import lru_cache
from typing import Any

import pandas as pd
import streamlit as st

from ml.design.limits import parse_value
from ml.examination import Examination
from ml.model.property_model import PropertyModel
from pozzolan.app import panels
from pozzolan.app.first_mix import typical_mix
from pozzolan.app.forms import choose_fields, choose_lab, field_input, mix_inputs
from pozzolan.app.showing import aside, notice, notices, part, problems_explained
from pozzolan.app.view import View
from pozzolan.report.display import labelled, number
from schemas.design import load_plan

MOST_REASONS = 3
CHECKS = ("water_binder_ratio", "yield_m3", "oxide_total_wt_pct")  # by which a slip in the form shows
Mix = dict[str, Any]


def show(view: View) -> None:
    form, answer = st.columns([1, 1.8], gap="large")
    model = _main_model(view)
    with form:
        mix = _ask(view, model.studies)
    with answer, problems_explained():
        if not mix.keys() - {"study"}:
            notice("Enter a mix on the left.")
            return
        for name, value in mix.items():
            if isinstance(value, float):
                parse_value(value, view.family.field(name))  # refuses the impossible, by its label
        target, examined = view.family.field(model.target), view.workspace.examine(view.name, mix)
        predicted = _headline(view, examined)[f"predicted_{target.name}"]
        panels.show(view, panels.Answer(mix, examined, target, predicted), model.has_age)


@lru_cache(maxsize=8)
def _main_model(view: View) -> PropertyModel:
    return view.workspace.model(view.name)


def _ask(view: View, labs: tuple[str, ...]) -> Mix:
    """All that the prediction rests on is in sight, as an input or in a line under them."""
    start, main = typical_mix(view), [view.family.field(name) for name in view.family.main_inputs]
    with st.grid(2, min_column_width=150):
        mix = {field.name: field_input(view, field, "mix", start.get(field.name)) for field in main}
    others = [field for field in mix_inputs(view) if field not in main]
    first = [field.name for field in others if field.name in start]
    also, more = st.empty(), st.expander("More inputs", key="more-inputs", on_change="rerun")
    if more.open:
        with more:
            added = choose_fields(
                view, "Inputs to give", others, "more", "Materials, curing, specimen…", first
            )
            with st.grid(2, min_column_width=140):
                st.session_state[view.key("also")] = {
                    field.name: field_input(view, field, "mix", start.get(field.name)) for field in added
                }
    rest = st.session_state.get(view.key("also"), {name: start[name] for name in first})
    mix |= rest | {"study": choose_lab(view, labs)}
    given = [
        f"{f.label} {view.units.text(f, rest[f.name], 4)}" for f in others if rest.get(f.name) is not None
    ]
    if given and not more.open:
        with also:
            aside(f"With {'; '.join(given)}.")
    return {name: value for name, value in mix.items() if value is not None}


def _headline(view: View, examined: Examination) -> Mix:
    """Show each property, the cost and carbon, and the reasons for doubt. Gives the predicted row."""
    table, family, units = examined.prediction, view.family, view.units
    row = dict(zip(table.columns, table.to_numpy()[0], strict=True))
    targets = [family.field(name) for name in family.targets if f"predicted_{name}" in row]
    cards, outside = [], []
    for target in targets:
        low, high = (number(units.shown(target, row[f"{end}_{target.name}"])) for end in ("lower", "upper"))
        value = units.text(target, row[f"predicted_{target.name}"])
        cards.append((target.label, value, f"90% of tests: {low} to {high}"))
        suffix = "" if target is targets[0] else f"_{target.name}"
        if not row[f"in_domain{suffix}"]:
            reason = labelled(family, "; ".join(row[f"domain_reason{suffix}"].split("; ")[:MOST_REASONS]))
            outside.append(
                f"Outside what was tested, so do not rely on the {target.label.lower()}: {reason}."
            )
    part("cards", cards + _footprint(view, row))
    notices(outside, "warning")
    notices((labelled(family, note) for note in table.attrs["notes"]), "warning")
    aside(_checks(view, examined.features, row["imputed"]))
    return row


def _checks(view: View, features: pd.DataFrame, imputed: str) -> str:
    fields = view.family.by_name
    values = [(fields[name], features[name].iloc[0]) for name in CHECKS if name in features]
    said = [f"{field.label} {view.units.text(field, value)}." for field, value in values if pd.notna(value)]
    if blank := [fields[name].label for name in imputed.split(", ") if name in fields]:
        said.append(f"Not given, so the model assumed usual values: {', '.join(blank)}.")
    return " ".join(said)


def _footprint(view: View, row: Mix) -> list[tuple[str, str, str]]:
    """Per cubic metre where the mix has a volume."""
    plan = load_plan(view.name)
    for basis in filter(None, (plan.volume_footprint, plan.footprint)):
        cost, carbon = view.family.field(basis.cost), view.family.field(basis.carbon)
        if pd.notna(row[cost.name]) or pd.notna(row[carbon.name]):
            per = view.units.title(cost).removeprefix("Cost ")
            return [
                ("Cost", view.units.text(cost, row[cost.name]), per),
                ("Carbon", view.units.text(carbon, row[carbon.name]), "embodied CO₂"),
            ]
    missing = row["missing_factors"]
    reason = f"No factor for {missing}" if pd.notna(missing) else "Give all amounts"
    return [("Cost and carbon", "unknown", reason)]
