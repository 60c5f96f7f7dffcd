"""A finished design: its front among the measured mixes, and the batch sheet of the point picked."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from ml.design.result import Design
from pozzolan.app import charts
from pozzolan.app.showing import downloads, notice, notices, part, problems_explained, sentences
from pozzolan.app.view import View
from pozzolan.report.recipes import column_field, mix_names, side_by_side
from pozzolan.report.tables import headed

KINDS = ["Designed", "Tested, within the limits", "Tested, not within them"]
MOST_MEASURED = 2000
MARGIN = 0.3  # the least room around the front, as a share of its values


def show(view: View, design: Design, key: str) -> None:
    front = design.front.set_index("design", drop=False)
    names = dict(zip(front.index, mix_names(front, view.family), strict=True))
    choice, clicks = f"{key}-choice", f"{key}-clicks"
    chosen = st.session_state.setdefault(choice, int(design.mix()["design"]))

    def follow_click() -> None:
        for point in st.session_state[clicks].selection.point:
            st.session_state[choice] = point["design"] or st.session_state[choice]

    if design.simulated:
        notice("These designs rest on SIMULATED records. They show the method; do not cast them.", "warning")
    notices(design.cautions, "warning")
    _plot(view, design, names, chosen, clicks, follow_click)
    st.selectbox(
        "Click a designed point, or choose it here", names, format_func=names.__getitem__, key=choice
    )
    recipes, batch, assumptions = st.tabs(["Recipes", "Batch sheet", "What this assumes"])
    with recipes:
        shown = front[front["pick"].notna() | (front.index == chosen)]
        part("recipes", side_by_side(shown, view.family, view.units))
    with assumptions:
        sentences(design.assumptions)
    with batch, problems_explained():
        _batch_sheet(view, design, chosen)


def _plot(
    view: View, design: Design, names: dict[int, str], chosen: int, key: str, on_click: Callable[[], None]
) -> None:
    fields, points = [column_field(view.family, axis) for axis in design.axes], _points(design, names)
    # Far-off tested mixes would squeeze the front into a corner.
    places = points[["x", "y"]]
    ends = places[points["design"] > 0].agg(["min", "max"])
    margin = np.maximum(ends.loc["max"] - ends.loc["min"], MARGIN * ends.loc["max"].abs())
    near = ((places >= ends.loc["min"] - margin) & (places <= ends.loc["max"] + margin)).all(axis=1)
    chart = st.container()
    if not near.all() and not st.checkbox(f"Show {(~near).sum():,} more tested mixes, further off"):
        points = points[near]
    shown = {axis: view.units.shown(field, points[axis]) for axis, field in zip("xy", fields, strict=True)}
    points = points.assign(**shown, chosen=points["design"] == chosen).reset_index(drop=True)
    with chart:
        charts.front(points, [view.units.title(field) for field in fields], KINDS, key, on_click)


def _points(design: Design, names: dict[int, str]) -> pd.DataFrame:
    x, y = design.axes
    front, tested = design.front, design.measured
    tested = tested.rename(columns=lambda name: name.replace("measured_", "predicted_", 1))
    tested = tested.reindex(columns=[x, y, "mix", "study", "meets_limits"]).dropna(subset=[x, y])
    tested = tested.sample(min(len(tested), MOST_MEASURED), random_state=0)
    measured = {
        "name": tested["mix"].astype("str").fillna("A mix") + " of " + tested["study"].astype("str"),
        "kind": tested["meets_limits"].map({True: KINDS[1], False: KINDS[2]}),
        "design": 0,
    }
    designed = {"name": list(names.values()), "kind": KINDS[0], "design": front["design"]}
    return pd.concat(
        [
            pd.DataFrame({"x": rows[x], "y": rows[y], **rest})
            for rows, rest in ((tested, measured), (front, designed))
        ],
        ignore_index=True,
    )


def _batch_sheet(view: View, design: Design, chosen: int) -> None:
    size: dict[str, Any]
    if design.judge.space.by_volume:
        size = _volume_and_moisture(view)
    else:
        weight = "lb" if view.units.us else "kg"
        size = {"mass": st.number_input(f"Batch ({weight})", value=10.0, step=1.0, format="%g", width=200)}
    tables = view.workspace.batch_sheet(design, chosen, units=view.units.name, **size)
    downloads("Batch sheet", tables, f"{view.name}_mix_{chosen}")
    sheet = next(iter(tables.values()))
    # The amounts are already rounded to what a scale shows, and must not be rounded again.
    sheet = sheet[sheet["section"] != "Assumptions"].assign(
        amount=lambda rows: rows["amount"].map(str, "ignore")
    )
    part("grid", headed(sheet.assign(section=sheet["section"].mask(sheet["section"].duplicated()))))


def _volume_and_moisture(view: View) -> dict[str, Any]:
    units = {"ft³": 1.0, "yd³": 1.0} if view.units.us else {"L": 30.0, "m³": 1.0}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        amount, unit = st.container(width=200), st.selectbox("Unit", units, width=110)
        volume = amount.number_input(
            "Batch size", value=units[unit], step=1.0, format="%g", key=f"size-{unit}"
        )
        damp: dict[str, dict[str, float | None]] = {"moisture": {}, "absorption": {}}
        with st.popover("Correct for damp aggregate"):
            for name in ("fine", "coarse"):
                for what, values in damp.items():
                    values[name] = st.number_input(f"{name.capitalize()}: {what} (%)", value=None, step=0.1)
    return {"volume": f"{volume} {unit}", **damp}
