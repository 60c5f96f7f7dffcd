"""Plots of the search on all rows: convergence, built-in importances and what the imputers filled in."""

from functools import partial

import pandas as pd
from matplotlib.figure import Figure

from ml.plots.labels import label, panel_label, with_unit
from ml.plots.layout import panels, panels_size
from ml.plots.papers_scores import candidate_names
from ml.plots.plot import GREY, Plot
from schemas.family import Family


def search_plots(tables: dict[str, pd.DataFrame], family: Family, target: str) -> list[Plot]:
    found = []
    if (trials := tables.get("protocol_trials")) is not None:
        draw = partial(_convergence, trials, with_unit("Best inner RMSE", family, target))
        caption = "The least cross-validated error after each trial. A curve ends where its search stopped."
        size = panels_size(trials["learner"].nunique())
        found.append(Plot("protocol_convergence", "Convergence of the tuning", caption, draw, size))
    if (table := tables.get("protocol_importances")) is not None:
        shares = table.assign(name=candidate_names(table)).pivot(
            index="name", columns="feature", values="importance"
        )
        caption = (
            "Each learner's own measure, or the size of its coefficients. Correlated features share credit."
        )
        size = (4 + 0.25 * shares.shape[1], 2.4 + 0.2 * len(shares))
        draw = partial(_importances, shares, family)
        found.append(Plot("protocol_importances", "Built-in importances", caption, draw, size))
    if (table := tables.get("protocol_imputations")) is not None:
        caption = "A good imputer keeps the shape of the reported values; a mean or median makes a spike."
        draw, size = partial(_imputations, table, family), panels_size(table["feature"].nunique())
        found.append(Plot("protocol_imputations", "Distributions after imputing", caption, draw, size))
    return found


def _convergence(trials: pd.DataFrame, title: str, figure: Figure) -> None:
    trials = trials.assign(
        variant=trials["imputer"].replace("none", "no") + " imputer, " + trials["features"] + " features"
    )
    colours = {variant: f"C{n}" for n, variant in enumerate(trials["variant"].unique())}
    learners, lines = trials.groupby("learner", sort=False), {}
    for axes, (learner, part) in zip(panels(figure, len(learners)), learners, strict=True):
        for variant, curve in part.sort_values("trial").groupby("variant"):
            (lines[variant],) = axes.step(
                curve["trial"],
                curve["best_cv_rmse"],
                where="post",
                color=colours[variant],
                marker=".",
                markevery=[-1],
            )
        axes.set_title(str(learner).replace("_", " "), size=9)
        axes.set(xlabel="Trial", xlim=(0, part["trial"].max() + 1))
        axes.locator_params(axis="x", integer=True, nbins=5)
    figure.supylabel(title, size=9)
    figure.legend(lines.values(), lines.keys(), loc="outside lower center", ncols=min(len(learners), 4))


def _importances(shares: pd.DataFrame, family: Family, figure: Figure) -> None:
    axes, shares = figure.subplots(), shares[shares.mean().sort_values(ascending=False).index]
    figure.colorbar(axes.imshow(shares, cmap="Blues", vmin=0, aspect="auto"), label="Share of importance")
    labels = [label(family, name) for name in shares]
    axes.set_xticks(range(len(labels)), labels, rotation=60, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(shares)), shares.index)


def _imputations(table: pd.DataFrame, family: Family, figure: Figure) -> None:
    features = table.groupby("feature", sort=False)
    for axes, (feature, part) in zip(panels(figure, len(features)), features, strict=True):
        for imputer, bins in part.sort_values("low").groupby("imputer"):
            edges = [*bins["low"], bins["high"].iloc[-1]]
            if imputer == "reported":
                axes.stairs(bins["share"], edges, label=imputer, fill=True, color=GREY, alpha=0.5)
            else:
                axes.stairs(bins["share"], edges, label=imputer)
        axes.set_xlabel(panel_label(family, str(feature)))
    figure.supylabel("Share of rows", size=9)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center")
