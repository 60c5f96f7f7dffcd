"""Plots of the features themselves: correlation, collinearity, gaps, and each against the target."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ml.papers.collinearity import HIGH_VIF
from ml.plots.labels import label, panel_label
from ml.plots.layout import list_size, panels, panels_size
from ml.plots.plot import COLOURS, GREY, Plot
from schemas.family import Family

VIF_AXIS_END = 1e4


def diagnostic_plots(tables: dict[str, pd.DataFrame], family: Family, target: str) -> list[Plot]:
    found = []
    if "correlations" in tables:
        names = tables["correlations"]["feature"].unique()
        side = 2.6 + 0.26 * len(names)
        caption = "Pearson's r over the rows that report both. Grey pairs have too few such rows."
        draw = partial(_correlations, tables["correlations"], family)
        found.append(Plot("correlations", "Correlations", caption, draw, (side + 1, side)))
        if "rows" in tables:
            found += _scatter_plot(tables["rows"], list(names), family, target)
    if "collinearity" in tables:
        found += vif_plot("collinearity", "Collinearity", tables["collinearity"], family)
    if "missing_values" in tables:
        table = tables["missing_values"]
        draw, size = partial(_gaps, table, family), list_size(table["feature"].nunique(), 6.4)
        found.append(
            Plot("missing_values", "Missing values", "White is missing. Rows are by study.", draw, size)
        )
    return found


def vif_plot(name: str, title: str, table: pd.DataFrame, family: Family) -> list[Plot]:
    table = table.dropna(subset="vif").sort_values("vif")
    if table.empty:
        return []
    caption = (
        f"A variance inflation factor over {HIGH_VIF} (dashed) means that the others nearly repeat it. "
        f"Total Multiple R is {table['total_multiple_r'].iloc[0]:.2f} out of {len(table)}."
    )
    return [Plot(name, title, caption, partial(_vif, table, family), list_size(len(table)))]


def _scatter_plot(rows: pd.DataFrame, names: list[str], family: Family, target: str) -> list[Plot]:
    shown = [name for name in names if name in rows and name != target]
    # The rest are copies, impossible values, and simulated records in a family that has measured ones.
    rows = rows.loc[rows["trainable"], [*shown, target]].dropna(subset=target)
    if not shown or rows.empty:
        return []
    caption = "One point for each result that the models learn from; of a large table, a sample."
    draw = partial(_against_target, rows, shown, family, target)
    return [
        Plot("feature_scatter", "Each feature against the target", caption, draw, panels_size(len(shown)))
    ]


def _correlations(table: pd.DataFrame, family: Family, figure: Figure) -> None:
    names = table["feature"].unique()
    matrix = table.pivot(index="feature", columns="other", values="r").loc[names, names].to_numpy(float)
    axes = figure.subplots()
    axes.set_facecolor(GREY)
    figure.colorbar(axes.imshow(matrix, cmap="RdBu_r", vmin=-1, vmax=1), label="Pearson's r", shrink=0.7)
    labels = [label(family, name) for name in names]
    axes.set_xticks(range(len(names)), labels, rotation=60, ha="right", rotation_mode="anchor")
    axes.set_yticks(range(len(names)), labels)
    for row, column in np.argwhere(np.tril(np.abs(matrix) > 0.8, -1)):
        axes.text(column, row, f"{matrix[row, column]:.2f}", ha="center", va="center", size=5, color="white")


def _vif(table: pd.DataFrame, family: Family, figure: Figure) -> None:
    axes, vif = figure.subplots(), table["vif"]
    colours = np.where(vif > HIGH_VIF, COLOURS[3], COLOURS[0])
    axes.set_xscale("log")
    axes.minorticks_off()
    bars = axes.barh(range(len(vif)), vif.clip(upper=VIF_AXIS_END), color=colours)
    axes.bar_label(
        bars,
        ["exact" if np.isinf(v) else f"{v:,.1f}" for v in vif],
        padding=2,
        size=7,
    )
    axes.set_yticks(range(len(vif)), [label(family, name) for name in table["feature"]])
    axes.axvline(HIGH_VIF, color=GREY, linestyle="--", zorder=0)
    axes.set_xticks([1, 10, 100, 1000, 10_000], ["1", "10", "100", "1,000", "10,000+"])
    axes.set(xlabel="Variance inflation factor", xlim=(0.9, 5 * VIF_AXIS_END))


def _gaps(table: pd.DataFrame, family: Family, figure: Figure) -> None:
    names = table["feature"].unique()
    matrix = table.pivot(index="feature", columns="first_row", values="missing_share").loc[names]
    sizes = table.groupby("first_row")["rows"].first()
    axes, extent = figure.subplots(), (0, sizes.sum(), len(names) - 0.5, -0.5)
    axes.imshow(
        1 - matrix, cmap="Blues", vmin=0, vmax=1.3, aspect="auto", interpolation="none", extent=extent
    )
    shares = matrix @ sizes / sizes.sum()
    axes.set_yticks(range(len(names)), [f"{label(family, name)} ({shares[name]:.0%})" for name in names])
    axes.set(xlabel="Row", ylabel="Feature (share missing)")


def _against_target(
    rows: pd.DataFrame, names: list[str], family: Family, target: str, figure: Figure
) -> None:
    for axes, name in zip(panels(figure, len(names), sharey=True), names, strict=True):
        axes.plot(rows[name], rows[target], ".", markersize=3, alpha=0.5, rasterized=True)
        axes.set_xlabel(panel_label(family, name))
        axes.locator_params(nbins=4)
    figure.supylabel(family.field(target).title, size=9)
