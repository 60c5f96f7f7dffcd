"""Plots of the feature selection: its course, its front and what the scenarios chose."""

from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ml.plots.labels import label, with_unit
from ml.plots.layout import list_size, panels, panels_size
from ml.plots.papers_diagnostics import vif_plot
from ml.plots.plot import COLOURS, GREY, Plot
from schemas.family import Family


def selection_plots(tables: dict[str, pd.DataFrame], family: Family, target: str) -> list[Plot]:
    if "selection_front" not in tables:
        return []
    titles = {
        "max_vif": "log10 of max VIF",
        "r2": "Cross-validated R²",
        "rmse": with_unit("Cross-validated RMSE", family, target),
        "total_multiple_r": "Total Multiple R",
    }
    return [
        Plot(
            "selection_front",
            "Pareto front of feature subsets",
            "No point is beaten on all four objectives; stars won a scenario. The scores guided the search, "
            "so they flatter. Exactly collinear subsets are absent from the VIF panels.",
            partial(_front, tables["selection_front"], tables["selection_scores"], titles),
            (8, 5),
        ),
        Plot(
            "selection_stability",
            "Features chosen across scenarios",
            "Blue features form the consensus subset.",
            partial(_stability, tables["selection_stability"], family),
            list_size(len(tables["selection_stability"])),
        ),
        Plot(
            "selection_convergence",
            "Convergence of the selection",
            "The best and the median of each generation, by the small screening forest.",
            partial(_convergence, tables["selection_convergence"], titles),
            panels_size(len(titles)),
        ),
        *vif_plot("selection_vif", "Collinearity of the selected features", tables["selection_vif"], family),
    ]


def _front(front: pd.DataFrame, scores: pd.DataFrame, titles: dict[str, str], figure: Figure) -> None:
    front = front.assign(max_vif=np.log10(front["max_vif"]))
    winners = front[front["solution"].isin(scores["solution"][scores["chosen"] & scores["rule_used"]])]
    grid = figure.subplots(2, 3).ravel()
    for axes, (x, y) in zip(grid, combinations(titles, 2), strict=True):
        points = axes.scatter(front[x], front[y], c=front["size"], s=16)
        axes.scatter(winners[x], winners[y], marker="*", s=130, color=COLOURS[3], edgecolor="white")
        axes.set(xlabel=titles[x], ylabel=titles[y])
    figure.colorbar(points, ax=list(grid), label="Features", shrink=0.6, ticks=sorted(set(front["size"])))


def _stability(table: pd.DataFrame, family: Family, figure: Figure) -> None:
    axes, table = figure.subplots(), table.sort_values(["consensus", "times_selected"])
    axes.barh(
        range(len(table)), table["times_selected"], color=np.where(table["consensus"], COLOURS[0], GREY)
    )
    axes.set_yticks(range(len(table)), [label(family, name) for name in table["feature"]])
    axes.set_xlabel("Scenarios that chose the feature")
    axes.locator_params(axis="x", integer=True)


def _convergence(table: pd.DataFrame, titles: dict[str, str], figure: Figure) -> None:
    for axes, (objective, title) in zip(panels(figure, len(titles)), titles.items(), strict=True):
        course = (
            table[table["objective"] == objective].set_index("generation")[["best", "median"]].sort_index()
        )
        axes.plot(np.log10(course) if objective == "max_vif" else course, label=["best", "median"])
        axes.set(xlabel="Generation", ylabel=title)
    axes.legend()
