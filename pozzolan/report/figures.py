"""Which figures there are for a model, and drawing each only once."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from threading import Lock
from typing import Any, Literal
from urllib.parse import quote

import joblib

from ml.parallel import parallel_map
from ml.plots import design, explanation, model, papers
from ml.plots.plot import Plot
from pozzolan.report.findings import Tables
from pozzolan.sheets import write_file
from schemas.family import Family

SIMULATED = "Simulated data"
FEWEST_FOR_WORKERS = 12  # starting them takes as long as drawing this many
NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")

_one_at_a_time = Lock()  # Matplotlib's style is global, and the app has a thread for each browser tab


@dataclass(frozen=True, eq=False)
class Figure:
    plot: Plot
    simulated: bool

    @property
    def is_wide(self) -> bool:
        """Too wide to be read beside another."""
        return self.plot.size[0] > 6.5

    def render(self, kind: Literal["svg", "png"] = "svg") -> bytes:
        with _one_at_a_time:
            content = self.plot.render(kind, SIMULATED if self.simulated else "")
        return NOT_XML.sub(b" ", content) if kind == "svg" else content

    def file_name(self) -> str:
        """Changes with anything that would change the picture."""
        draw: Any = self.plot.draw
        if isinstance(draw, partial):
            name, given = draw.func.__qualname__, [*draw.args, draw.keywords]
        else:
            name, given = draw.__qualname__, [cell.cell_contents for cell in draw.__closure__ or ()]
        data = [repr(item) if isinstance(item, Family) else item for item in given]  # far quicker to hash
        return f"{joblib.hash((name, data, self.plot.size, self.simulated, _drawing_code()))}.svg"


def model_figures(tables: Tables, family: Family, target: str, simulated: bool) -> list[Figure]:
    if "rows" in tables:
        # Without its costs, a figure of the rows outlives a change of prices.
        rows = tables["rows"]
        tables = tables | {"rows": rows.drop(columns=rows.filter(regex="^cost_|co2_|^missing_factors"))}
    areas = (model, explanation, papers)
    return [Figure(plot, simulated) for area in areas for plot in area.plots(tables, family, target)]


def front_figures(tables: Tables, family: Family, target: str, simulated: bool) -> list[Figure]:
    return [Figure(plot, simulated) for plot in design.plots(tables, family, target)]


class Gallery:
    """Drawn figures, kept under build/."""

    def __init__(self, build: Path) -> None:
        self.folder = build / "figures"

    def svg(self, figure: Figure) -> bytes:
        name = figure.file_name()
        return self._read(name) or self._keep(name, figure.render())

    def replace_with(self, figures: list[Figure]) -> dict[Figure, bytes]:
        """Draw those that are new, and forget all others."""
        names = {figure: figure.file_name() for figure in figures}
        drawn = {figure: self._read(name) for figure, name in names.items()}
        new = [figure for figure in figures if not drawn[figure]]
        spread = parallel_map if len(new) >= FEWEST_FOR_WORKERS else map
        for figure, svg in zip(new, spread(Figure.render, new), strict=True):
            drawn[figure] = self._keep(names[figure], svg)
        with suppress(OSError):
            for unused in {path.name for path in self.folder.glob("*.svg")} - set(names.values()):
                (self.folder / unused).unlink()
        return drawn

    def _read(self, name: str) -> bytes:
        with suppress(OSError):
            return (self.folder / name).read_bytes()
        return b""

    def _keep(self, name: str, svg: bytes) -> bytes:
        with suppress(OSError):  # a workspace that cannot be written to still has a report
            write_file(self.folder / name, svg)
        return svg


def as_address(svg: bytes) -> str:
    """As an image, an SVG can run nothing and shares no ids. This is a quarter smaller than base 64."""
    return "data:image/svg+xml," + quote(svg, safe="/:=;,+ ()")


@cache
def _drawing_code() -> str:
    sources = sorted(Path(model.__file__).parent.glob("*.py"))
    return joblib.hash([version("matplotlib"), *(source.read_bytes() for source in sources)])
