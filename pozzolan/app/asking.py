"""The form that says what a mix must do, and what it may be made of."""

from functools import lru_cache
from typing import Any

import streamlit as st

from ml.design.limits import Limit, parse_limit
from ml.model.encoding import AGE
from pozzolan.app.forms import USUAL_AGE, choose_fields, choose_lab, field_input, mix_inputs
from pozzolan.app.showing import aside, literal
from pozzolan.app.view import Snapshot, View
from schemas.field import Field
from warehouse.factors import workspace_factors

CONFIDENCES = {"90%": 0.9, "95%": 0.95, "99%": 0.99, "80%": 0.8, "No margin: met on average": None}


def ask(view: View) -> tuple[dict[str, Any], dict[str, Any]]:
    """The arguments that `design` and `suggest` share, and those of `design` alone."""
    choices = _choices(view.snapshot, view.name) if view.is_trained else {}
    with st.container():  # so that a change here does not move what follows, which would close it
        shared: dict[str, Any] = {"require": _main_limit(view, choices), "bounds": [], "fix": {}}
    if AGE in view.family.by_name:
        shared["fix"][AGE] = field_input(view, view.family.field(AGE), "fix", USUAL_AGE, "At age (days)")
    numbers = [field for field in view.family.fields if field.kind == "number"]
    numbers.sort(key=lambda field: field.role != "target")
    with st.container():
        for field in choose_fields(view, "More limits", numbers, "limited", "Slump, water/binder, carbon…"):
            # Only a bound frees an input that is otherwise held, such as the curing temperature.
            shared["bounds" if field.role == "input" else "require"] += _range(view, field)
    shared["lab"] = choose_lab(view, choices.get("labs", []))
    chance = st.selectbox(
        "Chance that a test meets the limits", CONFIDENCES, key="confidence", persist_state="session"
    )
    own: dict[str, Any] = {"confidence": CONFIDENCES[chance]}
    with st.expander("Materials and conditions"):
        shared["exclude"] = st.multiselect(
            "Materials that you do not have",
            choices.get("ingredients", []),
            None,
            _words,
            key=view.key("exclude"),
            persist_state="session",
        )
        fields = [field for field in mix_inputs(view) if field.name != AGE]
        for field in choose_fields(view, "Set at one value", fields, "fixed", "Curing, specimen, your clay…"):
            shared["fix"][field.name] = field_input(view, field, "fix")
        if presets := choices.get("presets"):
            own["preset"] = st.selectbox(
                "Preset", presets, None, key=view.key("preset"), placeholder="None", persist_state="session"
            )
            aside(presets.get(own["preset"], ""))
    with st.expander("Prices and carbon factors"):
        own |= _factors(view)
    with st.expander("What to optimise"):
        shared["objectives"] = _objectives(view)
    return shared, own


@lru_cache(maxsize=8)
def _choices(snapshot: Snapshot, family: str) -> dict[str, Any]:
    return snapshot.workspace.design_choices(family)


def _main_limit(view: View, choices: dict[str, Any]) -> list[str]:
    """A strength class, or else a least value of the main property."""
    if classes := choices.get("classes"):
        key = view.key("class")
        if grade := st.selectbox(
            "Strength class", classes, None, key=key, placeholder="None", persist_state="session"
        ):
            return [grade]
    target = view.family.field(choices.get("targets", view.family.targets)[0])
    start = parse_limit(choices["limit"], view.family).low if choices.get("limit") else None
    least = field_input(view, target, "least", start, f"{view.units.title(target)}, at least")
    return [] if least is None else [Limit(target.name, low=least).text]


def _range(view: View, field: Field) -> list[str]:
    with st.container(border=True, gap="xsmall"):
        st.text(view.units.title(field))
        with st.container(horizontal=True):
            ends = {
                end: field_input(view, field, end, None, word)
                for end, word in (("low", "From"), ("high", "To"))
            }
            if field.name == view.family.targets[0] and AGE in view.family.by_name:
                age = field_input(view, view.family.field(AGE), f"at-{field.name}", None, "At age (days)")
            else:
                age = None
    given = {end: value for end, value in ends.items() if value is not None}
    return [Limit(field.name, age=age, **given).text] if given else []


def _objectives(view: View) -> list[str]:
    goals = {"cost": "Least cost", "carbon": "Least carbon"}
    for target in view.family.with_role("target"):
        goals[f"max:{target.name}"] = f"Most {target.label.lower()}"
        goals[f"min:{target.name}"] = f"Least {target.label.lower()}"
    return st.multiselect(
        "Objectives",
        goals,
        None,
        goals.__getitem__,
        key=view.key("goals"),
        placeholder="The usual ones",
        persist_state="session",
    )


def _factors(view: View) -> dict[str, dict[str, float | None]]:
    usual = {factor.material: factor for factor in workspace_factors(view.workspace.folder)}
    label, key = "Materials at your own figures", view.key("priced")
    own: dict[str, dict[str, float | None]] = {"prices": {}, "carbon": {}}
    for name in st.multiselect(label, sorted(usual), None, _words, key=key, persist_state="session"):
        factor = usual[name]
        with st.container(horizontal=True, vertical_alignment="bottom"):
            own["prices"][name] = _factor(
                f"{_words(name)}: price per {factor.per}", factor.price, f"price-{name}"
            )
            own["carbon"][name] = _factor(f"kg CO₂ per {factor.per}", factor.co2_kg, f"carbon-{name}")
    aside("For this design only. Lasting changes go in the workspace's factors.csv.")
    return own


def _factor(label: str, usual: float | None, key: str) -> float | None:
    now = "unknown" if usual is None else f"{usual:g}"
    return st.number_input(
        literal(label), 0.0, value=None, format="%g", key=key, placeholder=now, persist_state="session"
    )


def _words(name: str) -> str:
    return name.replace("_", " ").capitalize()
