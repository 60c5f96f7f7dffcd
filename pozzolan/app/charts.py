"""Charts that redraw at once or take a click, as Vega-Lite. Users' text is only ever their data."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from ml.plots.plot import COLOURS, GREY

BLUE, ORANGE, RED = COLOURS[0], COLOURS[1], COLOURS[3]
AGE_TICKS = [1, 3, 7, 14, 28, 56, 90, 180, 365]
Spec = dict[str, Any]


def age_curve(curve: pd.DataFrame, title: str, marked: tuple[float, float] | None) -> None:
    """Columns: age, predicted, lower, upper. `marked` is the age that was asked for and its prediction."""
    scale = {"type": "log", "nice": False}
    x = _amount("age", "Age (days)") | {"scale": scale, "axis": {"values": AGE_TICKS}}
    tips = [_tip("age", "Age (days)"), _tip("predicted", title), _tip("lower", "From"), _tip("upper", "To")]
    band = {"y": _amount("lower", title, zero=True), "y2": {"field": "upper"}}
    line = {"y": _amount("predicted", title, zero=True), "tooltip": tips}
    layers = [
        {"mark": {"type": "area", "color": BLUE, "opacity": 0.15}, "encoding": band},
        {"mark": {"type": "line", "color": BLUE, "point": {"color": BLUE, "size": 18}}, "encoding": line},
    ]
    if marked:
        dot = {"type": "circle", "color": ORANGE, "size": 140, "opacity": 1}
        point = {"values": [{"age": marked[0], "predicted": marked[1]}]}
        layers.append({"data": point, "mark": dot, "encoding": {"y": line["y"]}})
    st.vega_lite_chart(curve, {"encoding": {"x": x}, "layer": layers}, height=340)


def effects(shares: pd.DataFrame, title: str) -> None:
    """Columns: input, effect."""
    encoding = {
        "x": _amount("effect", title, zero=True),
        "y": {"field": "input", "type": "nominal", "sort": None, "title": None, "axis": {"labelLimit": 320}},
        "color": {"condition": {"test": "datum.effect < 0", "value": RED}, "value": BLUE},
        "tooltip": [_tip("effect", title)],
    }
    st.vega_lite_chart(shares, {"mark": "bar", "encoding": encoding}, height=340)


def front(
    points: pd.DataFrame, titles: list[str], kinds: list[str], key: str, on_click: Callable[[], None]
) -> None:
    """Columns: x, y, name, kind (of three `kinds`, designed first), design (0 if measured), chosen."""
    legend = {"orient": "bottom", "title": None, "labelLimit": 300}
    encoding = _told_apart("kind", kinds, (BLUE, "#666666", GREY), ("circle", "square", "cross"), legend)
    encoding |= {
        "size": {"condition": {"test": "datum.design > 0", "value": 110}, "value": 26},
        "opacity": {"condition": {"test": "datum.design > 0", "value": 1}, "value": 0.45},
        "tooltip": [{"field": "name", "title": "Mix"}, _tip("x", titles[0]), _tip("y", titles[1])],
    }
    ring = {"type": "point", "color": ORANGE, "size": 330, "strokeWidth": 3, "opacity": 1}
    spec = {
        "encoding": {"x": _amount("x", titles[0]), "y": _amount("y", titles[1])},
        "layer": [
            {"transform": [{"filter": "datum.chosen"}], "mark": ring},
            {
                "params": [_clickable("design")],
                "mark": {"type": "point", "filled": True, "cursor": "pointer"},
                "encoding": encoding,
            },
        ],
    }
    st.vega_lite_chart(points, spec, height=380, key=key, on_select=on_click)


def scatter(points: pd.DataFrame, x: str, y: str) -> list[str]:
    """Columns: x, y, source, record. Gives the records clicked."""
    sources = sorted(points["source"].unique())
    legend = {"title": None, "labelLimit": 260}
    # Seven colours and five shapes tell 35 sources apart, without relying on colour alone.
    shapes = ("circle", "square", "triangle-up", "diamond", "cross")
    encoding = _told_apart("source", sources, COLOURS, shapes, legend)
    encoding |= {"x": _amount("x", x), "y": _amount("y", y)}
    encoding["tooltip"] = [{"field": "record", "title": "Record"}, _tip("x", x), _tip("y", y)]
    mark = {"type": "point", "filled": True, "size": 28, "opacity": 0.65, "cursor": "pointer"}
    spec = {"mark": mark, "encoding": encoding, "params": [_clickable("record")]}
    clicked = st.vega_lite_chart(points, spec, height=380, on_select="rerun").selection.point
    return [point["record"] for point in clicked]


def _told_apart(
    column: str, names: list[str], colours: Sequence[str], shapes: Sequence[str], legend: Spec
) -> Spec:
    return {
        channel: {
            "field": column,
            "type": "nominal",
            "legend": legend,
            "scale": {"domain": names, "range": looks},
        }
        for channel, looks in (("color", colours), ("shape", shapes))
    }


def _clickable(column: str) -> Spec:
    return {"name": "point", "select": {"type": "point", "fields": [column]}}


def _amount(column: str, title: str, zero: bool = False) -> Spec:
    return {
        "field": column,
        "type": "quantitative",
        "title": title,
        "scale": {"zero": zero},
        "axis": {"tickCount": 8},
    }


def _tip(column: str, title: str) -> Spec:
    return {"field": column, "type": "quantitative", "title": title, "format": ",.4~r"}
