"""SHAP plots, in the units of the inputs and the target."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from ml.plots.labels import label
from ml.plots.plot import COLOURS, GREY, Plot
from schemas.family import Family

SHOWN_FEATURES = 10
DEPENDENCE_PANELS = 6


def plots(tables: dict[str, pd.DataFrame], family: Family, target: str, prefix: str = "") -> list[Plot]:
    """Bar, beeswarm, dependence, and the waterfall of the row with the highest prediction.

    `prefix` begins the names of the tables and plots of a model other than the default one.
    """
    values, importance = tables.get(f"{prefix}shap_values"), tables.get(f"{prefix}shap_importance")
    if values is None or importance is None:
        return []
    ranges = tables.get(f"{prefix}helpful_ranges")
    ranked = importance.sort_values("mean_abs_shap", ascending=False, kind="stable")
    top, effect = ranked.head(SHOWN_FEATURES), _effect_title(family, target)
    numeric = ranked[ranked["feature"].isin(values.dropna(subset="value")["feature"])].head(DEPENDENCE_PANELS)
    found = [
        Plot(
            f"{prefix}shap_bar",
            "What matters most",
            "The mean size of each input's effect on the prediction (SHAP). It shows association, not cause.",
            partial(_bar, top, family, effect),
        ),
        Plot(
            f"{prefix}shap_beeswarm",
            "Which way each input acts",
            "One point per tested row. Grey points are text or were not reported.",
            partial(_beeswarm, values, top["feature"], family, effect),
            (6.2, 4.0),
        ),
    ]
    if len(numeric):
        caption = "Coloured by the input that each interacts with most."
        caption += "" if ranges is None else " The shaded range raises the prediction."
        draw = partial(_dependence, values, numeric, ranges, family, effect)
        size = (7.6, 0.4 + 2.3 * ((len(numeric) + 1) // 2))
        found.append(
            Plot(f"{prefix}shap_dependence", "Each input's effect by its value", caption, draw, size)
        )
    highest = values["record_id"].iloc[int(values["predicted"].to_numpy().argmax())]
    waterfall = Plot(
        f"{prefix}shap_waterfall",
        f"Why {highest} is predicted highest",
        "From the typical prediction, each input's share (SHAP) leads to the prediction for this mix.",
        partial(_waterfall, values[values["record_id"] == highest], family, target),
        (6.2, 3.8),
    )
    return [*found, waterfall]


def _effect_title(family: Family, target: str) -> str:
    title = family.field(target).title
    return f"Effect on {title[0].lower()}{title[1:]}"


def _bar(importance: pd.DataFrame, family: Family, effect: str, figure: Figure) -> None:
    axes = figure.subplots()
    axes.bar_label(axes.barh(range(len(importance)), importance["mean_abs_shap"]), fmt="%.3g", padding=2)
    axes.set_yticks(
        range(len(importance)), [label(family, name, unit=True) for name in importance["feature"]]
    )
    axes.set_xlabel(f"Mean e{effect[1:]}")
    axes.margins(x=0.12)
    axes.invert_yaxis()


def _beeswarm(values: pd.DataFrame, features: pd.Series, family: Family, effect: str, figure: Figure) -> None:
    axes, width = figure.subplots(), np.ptp(values["shap"]) / 80 or 1
    for place, feature in enumerate(features):
        rows = values[values["feature"] == feature]
        stack = rows.groupby((rows["shap"] / width).round()).cumcount().to_numpy()
        offset = (stack + 1) // 2 * (-1.0) ** stack
        height = place + offset * min(0.07, 0.38 / max(np.abs(offset).max(), 1))
        rank = rows["value"].rank(method="dense")
        axes.scatter(rows["shap"][rank.isna()], height[rank.isna()], 8, GREY, linewidths=0, rasterized=True)
        shade = (rank - 1) / max(rank.max() - 1, 1)
        points = axes.scatter(rows["shap"], height, 8, shade, vmin=0, vmax=1, linewidths=0, rasterized=True)
    figure.colorbar(points, label="Value of the input", aspect=40).set_ticks([0, 1], labels=["low", "high"])
    axes.axvline(0, color=GREY, linewidth=1, zorder=0)
    axes.set_yticks(range(len(features)), [label(family, name, unit=True) for name in features])
    axes.set_xlabel(effect)
    axes.invert_yaxis()


def _dependence(
    values: pd.DataFrame,
    features: pd.DataFrame,
    ranges: pd.DataFrame | None,
    family: Family,
    effect: str,
    figure: Figure,
) -> None:
    by_feature = dict(iter(values.sort_values("record_id", kind="stable").groupby("feature")))
    for number, (feature, partner) in enumerate(
        zip(features["feature"], features["interacts_with"], strict=True)
    ):
        axes, rows = figure.add_subplot((len(features) + 1) // 2, 2, number + 1), by_feature[feature]
        axes.scatter(rows["value"], rows["shap"], 10, GREY, linewidths=0, rasterized=True)
        if partner in by_feature:
            shade = by_feature[partner]["value"].to_numpy()
            is_log = _spans_decades(by_feature[partner]["value"])
            scale = "log" if is_log else None
            points = axes.scatter(
                rows["value"], rows["shap"], 11, shade, norm=scale, linewidths=0, rasterized=True
            )
            bar = figure.colorbar(points, label=label(family, partner, unit=True))
            if is_log:
                _plain_log_ticks(bar.ax.yaxis)
        if ranges is not None:
            for low, high in ranges.loc[ranges["feature"] == feature, ["low", "high"]].to_numpy():
                axes.axvspan(low, high, color=COLOURS[2], alpha=0.12, zorder=0)
        if _spans_decades(rows["value"]):
            axes.set_xscale("log")
            _plain_log_ticks(axes.xaxis)
        axes.axhline(0, color=GREY, linewidth=1, zorder=0)
        axes.set_xlabel(label(family, feature, unit=True))
    figure.supylabel(effect, fontsize="medium")


def _spans_decades(values: pd.Series) -> bool:
    return bool(0 < 30 * values.min() < values.max())


def _plain_log_ticks(axis: Axis) -> None:
    axis.set_major_locator(LogLocator(subs=(1, 3)))
    axis.set_major_formatter("{x:g}")
    axis.minorticks_off()  # they are many, and each is slow to make


def _waterfall(values: pd.DataFrame, family: Family, target: str, figure: Figure) -> None:
    ranked = values.sort_values("shap", key=np.abs, ascending=False, kind="stable")
    shown, rest = ranked.head(SHOWN_FEATURES - 1), ranked.iloc[SHOWN_FEATURES - 1 :]
    labels = [
        f"{label(family, feature, unit=True)} = {_as_given(number, text)}"
        for feature, number, text in shown[["feature", "value", "value_text"]].to_numpy()
    ]
    steps = shown["shap"].to_numpy()
    if len(rest):
        labels, steps = [*labels, f"{len(rest)} more"], np.append(steps, rest["shap"].sum())
    base, predicted = values["base"].iloc[0], values["predicted"].iloc[0]
    axes = figure.subplots()
    axes.use_sticky_edges = False
    colours = np.where(steps >= 0, COLOURS[0], COLOURS[3])
    bars = axes.barh(range(len(steps)), steps, left=base + np.cumsum(steps) - steps, color=colours)
    decimals = max(0, 2 - int(np.floor(np.log10(np.abs(steps).max() or 1))))  # three digits in the largest
    over_lines = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
    axes.bar_label(bars, [f"{step:+.{decimals}f}" for step in steps], padding=2, bbox=over_lines)
    axes.axvline(base, color=GREY, linewidth=1, linestyle="--", label=f"Typical: {base:.4g}", zorder=0)
    axes.axvline(predicted, color=COLOURS[6], linewidth=1, label=f"Predicted: {predicted:.4g}", zorder=0)
    axes.set_yticks(range(len(steps)), labels)
    axes.set_xlabel(family.field(target).title)
    axes.margins(x=0.15)
    axes.invert_yaxis()
    figure.legend(loc="outside lower center", ncols=2)


def _as_given(number: float, text: object) -> str:
    if isinstance(text, str):
        return text if len(text) <= 24 else f"{text[:23]}…"
    return "not given" if pd.isna(number) else f"{number:.4g}"
