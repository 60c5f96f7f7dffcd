"""What lies behind one prediction: its course with age, the tested mixes most like it, and its causes."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from ml.examination import Examination
from ml.model.encoding import AGE
from pozzolan.app import charts
from pozzolan.app.showing import aside, open_tab, part
from pozzolan.app.view import View
from pozzolan.report.display import number
from schemas.field import Field

MOST_EFFECTS, NEAREST = 10, 4


@dataclass(frozen=True)
class Answer:
    mix: dict[str, Any]
    examined: Examination
    target: Field
    predicted: float


def show(view: View, answer: Answer, has_age: bool) -> None:
    panels = {"With age": _age_curve} if has_age else {}
    panels |= {"Nearest tested mixes": _nearest, "Why": _why}
    with open_tab(panels, "panel") as title:
        panels[title](view, answer)


def _age_curve(view: View, answer: Answer) -> None:
    curve, target, units = answer.examined.age_curve(), answer.target, view.units
    ends = {
        end: units.shown(target, curve[f"{end}_{target.name}"].to_numpy())
        for end in ("predicted", "lower", "upper")
    }
    marked = (answer.mix[AGE], units.shown(target, answer.predicted)) if AGE in answer.mix else None
    charts.age_curve(pd.DataFrame({"age": curve[AGE].to_numpy(), **ends}), units.title(target), marked)
    narrower = "" if "study" in answer.mix else " It is narrower for a lab that is in the data."
    aside(f"The band holds 90% of tests.{narrower}")


def _nearest(view: View, answer: Answer) -> None:
    """Turned on its side, so that each tested mix can be read against the one entered."""
    found = answer.examined.nearest(NEAREST).to_dict("records")
    tested = {f"Tested {place}": mix for place, mix in enumerate(found, 1)}
    mixes = {"Yours, predicted": answer.mix | {answer.target.name: answer.predicted}, **tested}
    rows = {
        view.units.title(field): [
            number(view.units.shown(field, mix.get(field.name, float("nan")))) for mix in mixes.values()
        ]
        for field in (answer.target, *map(view.family.field, view.family.main_inputs))
    }
    part("columns", list(mixes), {"": rows})
    part("sentences", [f"{name}: {_origin(mix)}" for name, mix in tested.items()])


def _origin(tested: dict[Any, Any]) -> str:
    names = dict.fromkeys(filter(pd.notna, map(tested.get, ("mix", "study", "form", "mix_type"))))
    return f"{', '.join(names)}. {tested['citation']} ({tested['record_id']})"


def _why(view: View, answer: Answer) -> None:
    shares, target, units = answer.examined.explanation(), answer.target, view.units
    inputs = zip(shares["feature"], shares["value"], shares["value_text"], strict=True)
    names = [_as_given(view, name, value if pd.isna(text) else text) for name, value, text in inputs]
    effects = list(units.difference(target, shares["shap"].to_numpy()))
    if len(names) > MOST_EFFECTS:
        names[MOST_EFFECTS:], effects[MOST_EFFECTS:] = ["All others"], [sum(effects[MOST_EFFECTS:])]
    bars = pd.DataFrame({"input": names, "effect": effects})
    charts.effects(bars, f"Effect on the prediction ({units.unit(target)})")
    aside(
        f"A typical tested mix gives {units.text(target, shares['base'].iloc[0])}. "
        f"These shares (SHAP) lead from there to {units.text(target, answer.predicted)}."
    )


def _as_given(view: View, name: str, value: Any) -> str:
    field, blank = view.family.field(name), "any other lab" if name == "study" else "not given"
    return f"{field.label}: {blank if pd.isna(value) else view.units.text(field, value)}"
