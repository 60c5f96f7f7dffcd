"""Tables and plots as Dagster metadata."""

import base64
from collections.abc import Sequence
from operator import methodcaller
from typing import TYPE_CHECKING, Any

import dagster as dg
from duckdb import DuckDBPyConnection

from ml.parallel import parallel_map
from schemas.family import Family

if TYPE_CHECKING:
    import pandas as pd

    from ml.plots.plot import Plot

MOST_ROWS = 25


def of_relation(db: DuckDBPyConnection, relation: str, family: Family | None) -> dict[str, Any]:
    fields = family.by_name if family else {}
    columns = [
        dg.TableColumn(name, sql_type, fields[name].description if name in fields else None)
        for name, sql_type, *_ in db.sql(f"describe {relation}").fetchall()
    ]
    return {"dagster/column_schema": dg.TableSchema(columns)}


def table(frame: "pd.DataFrame") -> dg.MetadataValue:
    """As table metadata rather than Markdown, so that users' text stays text."""
    plain = frame.head(MOST_ROWS).dropna(axis="columns", how="all").round(3).astype("str").fillna("")
    schema = dg.TableSchema([dg.TableColumn(name) for name in plain])
    return dg.MetadataValue.table([dg.TableRecord(row) for row in plain.to_dict("records")], schema)


def figures(plots: "Sequence[Plot]", simulated: bool) -> dict[str, str]:
    """Each plot's title, and the Markdown that shows it."""
    drawn = parallel_map(methodcaller("render", "png", "Simulated data" if simulated else ""), plots)
    return {
        plot.title: f"![](data:image/png;base64,{base64.b64encode(png).decode()})"
        for plot, png in zip(plots, drawn, strict=True)
    }
