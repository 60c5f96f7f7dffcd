"""A titled figure, in the one style that the report, the app and Dagster share."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.rcsetup import cycler

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000")
GREY = "#9AA0A6"
DPI = 130

STYLE: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 9,
    "image.cmap": "viridis",
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "pozzolan",
    "text.parse_math": False,  # a $ in a user's text stays a $
}


@dataclass(frozen=True)
class Plot:
    """Drawing is put off until the figure is asked for, so that listing plots is cheap."""

    name: str
    title: str
    caption: str
    draw: Callable[[Figure], None]
    size: tuple[float, float] = (5.2, 3.6)

    def render(self, kind: Literal["svg", "png"], mark: str = "") -> bytes:
        """The figure as a file. `mark` is stamped in a corner, as for simulated data."""
        with style.context(STYLE | {"savefig.format": kind}, after_reset=True):  # whatever a user's rc says
            layout = ConstrainedLayoutEngine()
            figure = Figure(figsize=self.size, dpi=DPI, layout=layout)
            self.draw(figure)
            if mark:
                figure.suptitle(mark, x=0.99, ha="right", color=COLOURS[3], fontsize=8)
            # With an engine still attached, saving would draw the figure twice.
            layout.execute(figure)
            figure.set_layout_engine(None)
            buffer = io.BytesIO()
            figure.savefig(buffer, dpi=DPI, metadata={"Date": None} if kind == "svg" else None)
        return buffer.getvalue()
