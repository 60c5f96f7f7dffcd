"""Plots of a protocol's held-out results: errors, parity and the Taylor diagram."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ml.plots.labels import with_unit
from ml.plots.layout import list_size, panels, panels_size
from ml.plots.plot import COLOURS, GREY, Plot
from schemas.family import Family

SPLITS = ("new mix", "new study", "random rows")
MOST_SHOWN = 20


def score_plots(tables: dict[str, pd.DataFrame], family: Family, target: str) -> list[Plot]:
    if "protocol_scores" not in tables:
        return []
    scores, predictions = (
        table[table["split"].isin(SPLITS)].assign(name=candidate_names)
        for table in (tables["protocol_scores"], tables["protocol_predictions"])
    )
    rmse = scores.pivot(index="name", columns="split", values="rmse")
    splits = [split for split in SPLITS if split in rmse]
    rmse = rmse[splits].sort_values(splits[0])
    budget = tables["protocol_runs"]["budget"].iloc[0]
    found = [
        Plot(
            "protocol_scores",
            "Held-out error of each candidate",
            f"'Chosen' is whichever won the inner cross-validation of each split. Budget: {budget}.",
            partial(_errors, rmse, with_unit("Held-out RMSE", family, target)),
            list_size(len(rmse), 6.4),
        )
    ]
    for split in (split for split in splits if split != "new study"):
        names = rmse[split].nsmallest(MOST_SHOWN).index.tolist()
        part, tag = predictions[predictions["split"] == split], split.replace(" ", "_")
        found += [
            Plot(
                f"protocol_parity_{tag}",
                f"Predicted against measured, {split}",
                "Held-out rows (of the first split, where splits are random), with lines at ±20%.",
                partial(_parity, part, names, family, target),
                panels_size(len(names)),
            ),
            Plot(
                f"protocol_taylor_{tag}",
                f"Taylor diagram, {split}",
                "The distance from the star is a candidate's error, apart from any bias.",
                partial(_taylor, part, names, with_unit("Standard deviation", family, target)),
                (7.4, 4.6),
            ),
        ]
    return found


def candidate_names(table: pd.DataFrame) -> pd.Series:
    """The learner, with the imputer and the feature set where they tell candidates apart."""
    names = table["learner"].str.replace("_", " ")
    tuned = ~table["learner"].isin(["chosen", "baseline forest"])
    if table["imputer"][tuned].nunique() > 1:
        names = names.where(~tuned, names + ", " + table["imputer"].replace("none", "no imputer"))
    return names.where(table["features"] == "all", names + " (selected)")


def _errors(rmse: pd.DataFrame, title: str, figure: Figure) -> None:
    axes = figure.subplots()
    end = min(rmse.max().max() * 1.05, 3 * rmse.median().max())  # one wild fit must not flatten the rest
    for split, marker in zip(rmse, "osD", strict=False):
        axes.plot(
            rmse[split].clip(upper=end), range(len(rmse)), marker, markersize=4, label=split, clip_on=False
        )
    axes.set_yticks(range(len(rmse)), rmse.index)
    beyond = "; the right edge stands for more" if rmse.max().max() > end else ""
    axes.set(xlabel=title + beyond, xlim=(0, end), ylim=(len(rmse) - 0.5, -0.5))
    axes.grid(axis="y", alpha=0.3)
    figure.legend(loc="outside lower center", ncols=3)


def _parity(table: pd.DataFrame, names: list[str], family: Family, target: str, figure: Figure) -> None:
    ends = np.array([table["measured"].min(), table["measured"].max()])
    for axes, name in zip(panels(figure, len(names), sharex=True, sharey=True), names, strict=True):
        part = table[table["name"] == name]
        axes.plot(part["measured"], part["predicted"], ".", markersize=3, alpha=0.6, rasterized=True)
        for factor, style in ((1, "-"), (0.8, ":"), (1.2, ":")):
            axes.plot(ends, ends * factor, style, color=GREY, linewidth=0.8)
        axes.set_title(name, size=8)
    figure.supxlabel(with_unit("Measured", family, target), size=9)
    figure.supylabel(with_unit("Predicted", family, target), size=9)


def _taylor(table: pd.DataFrame, names: list[str], title: str, figure: Figure) -> None:
    axes = figure.add_subplot(projection="polar")
    parts = [table[table["name"] == name] for name in names]
    reference, spreads = parts[0]["measured"].std(), [part["predicted"].std() for part in parts]
    with np.errstate(invalid="ignore", divide="ignore"):  # a constant prediction has no correlation
        angles = np.arccos([part["predicted"].corr(part["measured"]) for part in parts])
    for n, name in enumerate(names):
        marker, colour = divmod(n, len(COLOURS))
        axes.plot(angles[n], spreads[n], "os^"[marker], color=COLOURS[colour], markersize=5, label=name)
    axes.plot(0, reference, "*", color="black", markersize=12, label="measured", clip_on=False)

    widest = np.pi if (angles > np.pi / 2).any() else np.pi / 2
    end = 1.2 * max(reference, *spreads) or 1
    angle, radius = np.meshgrid(np.linspace(0, widest, 90), np.linspace(0, end, 90))
    error = np.hypot(radius * np.cos(angle) - reference, radius * np.sin(angle))
    axes.clabel(
        axes.contour(angle, radius, error, 6, colors=GREY, linewidths=0.6, linestyles="--"), fontsize=7
    )
    ticks = [r for r in (-0.9, -0.5, 0, 0.3, 0.6, 0.8, 0.9, 0.95, 0.99) if np.arccos(r) <= widest]
    axes.set_xticks(np.arccos(ticks), [f"r = {r:g}" for r in ticks])
    axes.set(xlim=(0, widest), ylim=(0, end))
    axes.set_xlabel(title, labelpad=16)
    axes.grid(alpha=0.3)
    figure.legend(loc="outside right center", fontsize=8)
