"""Figures whose size follows the number of things that they show."""

from math import ceil
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

COLUMNS = 4


def panels(figure: Figure, count: int, **sharing: Any) -> list[Axes]:
    axes = figure.subplots(ceil(count / COLUMNS), min(count, COLUMNS), squeeze=False, **sharing).ravel()
    for spare in axes[count:]:
        spare.remove()
    for last_of_column in axes[:count][-COLUMNS:]:  # a shared axis is labelled in the bottom row only
        last_of_column.tick_params(labelbottom=True)
    return list(axes[:count])


def panels_size(count: int) -> tuple[float, float]:
    return 1.5 + 1.9 * min(count, COLUMNS), 0.7 + 1.9 * ceil(count / COLUMNS)


def list_size(count: int, width: float = 5.6) -> tuple[float, float]:
    return width, 1.2 + 0.2 * max(count, 5)
