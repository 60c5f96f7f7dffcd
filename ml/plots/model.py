"""How good the default model is: parity, leaderboard and interval coverage, all on held-out rows."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ml.plots.labels import with_unit
from ml.plots.plot import COLOURS, GREY, Plot
from schemas.family import Family

MOST_POINTS = 2000


def plots(tables: dict[str, pd.DataFrame], family: Family, target: str) -> list[Plot]:
    found = []
    if "predictions" in tables:
        caption = (
            "Each result is predicted by a model that had not seen its mix, or had not seen its study. "
            "Orange points fell outside their 90% interval."
        )
        draw = partial(_parity, tables["predictions"], family, target)
        size = (3.6 * tables["predictions"]["split"].nunique(), 3.7)
        found.append(Plot("parity", "Predicted against measured", caption, draw, size))
    if "model_scores" in tables:
        caption = "The default model beside each of its members alone, and beside always predicting the mean."
        draw = partial(_leaderboard, tables["model_scores"], f"{family.field(target).title}, RMSE")
        found.append(Plot("leaderboard", "Held-out error", caption, draw, (5.2, 3.0)))
    if "interval_coverage" in tables:
        caption = "On the line, intervals hold as many results as they claim. Below it they are too narrow."
        draw = partial(_coverage, tables["interval_coverage"])
        found.append(Plot("coverage", "Interval coverage", caption, draw, (4.2, 3.6)))
    return found


def _parity(predictions: pd.DataFrame, family: Family, target: str, figure: Figure) -> None:
    field, splits = family.field(target), predictions.groupby("split")
    both = predictions[["measured", "predicted"]].to_numpy()
    ends = np.array([both.min(), both.max()]) + np.array([-0.04, 0.04]) * np.ptp(both)
    for axes, (split, rows) in zip(figure.subplots(1, len(splits), squeeze=False)[0], splits, strict=True):
        rmse = np.sqrt(np.mean((rows["measured"] - rows["predicted"]) ** 2))
        shown = rows.sample(min(len(rows), MOST_POINTS), random_state=0)
        colours = np.where(shown["measured"].between(shown["lower"], shown["upper"]), COLOURS[0], COLOURS[1])
        axes.plot(ends, ends, color=GREY, linewidth=1)
        axes.scatter(
            shown["measured"], shown["predicted"], 9, colours, alpha=0.6, linewidths=0, rasterized=True
        )
        axes.set(
            title=f"{str(split).capitalize()}: RMSE {rmse:.3g} {field.unit}",
            xlabel=f"{field.title}, measured",
            ylabel=with_unit("Predicted", family, target),
            xlim=ends,
            ylim=ends,
        )


def _leaderboard(scores: pd.DataFrame, title: str, figure: Figure) -> None:
    errors = scores.pivot_table("rmse", "model", "split")
    errors = errors.sort_values(errors.columns[0], ascending=False)
    axes, height = figure.subplots(), 0.8 / errors.shape[1]
    for number, split in enumerate(errors.columns):
        places = np.arange(len(errors)) + 0.4 - (number + 0.5) * height
        axes.bar_label(axes.barh(places, errors[split], height, label=split), fmt="%.3g", padding=2)
    axes.set_yticks(range(len(errors)), [name[0].upper() + name[1:] for name in errors.index])
    axes.set_xlabel(title)
    axes.margins(x=0.12)
    figure.legend(loc="outside lower center", ncols=2)


def _coverage(coverage: pd.DataFrame, figure: Figure) -> None:
    axes = figure.subplots()
    axes.plot([50, 100], [50, 100], color=GREY, linewidth=1)
    for split, rows in coverage.sort_values("level").groupby("split"):
        axes.plot(100 * rows["level"], 100 * rows["coverage"], marker="o", markersize=4, label=split)
    axes.set(xlabel="Stated level of the interval (%)", ylabel="Held-out results inside it (%)")
    axes.legend()
