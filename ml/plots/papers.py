"""Every plot of the diagnostics and the published protocols."""

import pandas as pd

from ml.plots import explanation
from ml.plots.papers_diagnostics import diagnostic_plots
from ml.plots.papers_scores import score_plots
from ml.plots.papers_search import search_plots
from ml.plots.papers_selection import selection_plots
from ml.plots.plot import Plot
from schemas.family import Family


def plots(tables: dict[str, pd.DataFrame], family: Family, target: str) -> list[Plot]:
    tables = {name: table for name, table in tables.items() if len(table)}
    return [
        *score_plots(tables, family, target),
        *selection_plots(tables, family, target),
        *search_plots(tables, family, target),
        *explanation.plots(tables, family, target, prefix="protocol_"),
        *diagnostic_plots(tables, family, target),
    ]
