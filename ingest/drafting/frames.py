"""A data frame as input: taken as it is if it is canonical and sound, and otherwise read like a sheet."""

import numpy as np
import pandas as pd
import pyarrow as pa

from ingest.drafting.sheet import Sheet
from ingest.header import Header
from ingest.readers.typed import grid_of_table
from schemas.errors import PozzolanError
from schemas.family import Family
from schemas.field import Field


def as_it_is(frame: pd.DataFrame, family: Family) -> pd.DataFrame | None:
    """The frame, if it needs no reading, as one from a form or a design does not."""
    reported = {field.name: field for field in family.reported}
    if frame.empty or not frame.columns.is_unique or not set(frame.columns) <= set(reported):
        return None
    fields = [reported[name] for name in frame]
    if not all(_is_sound(frame[field.name], field) for field in fields):
        return None
    types = {f.name: "float64" if f.kind == "number" else "str" for f in fields}
    ready = frame.reset_index(drop=True)
    for name, found in frame.dtypes.items():  # one `astype` of the frame would split up all its columns
        if found != types[str(name)]:
            ready[name] = ready[name].astype(types[str(name)])
    inputs = ready[[f.name for f in fields if f.kind == "number" and f.role == "input"]].to_numpy(float)
    shares = ready[[f.name for f in fields if f.unit == "%" and f.blank == "zero"]].to_numpy(float)
    may_be_fractions = 0 < np.fmax.reduce(shares, axis=None, initial=0) <= 1
    return None if np.isnan(inputs).all(axis=1).any() or may_be_fractions else ready


def _is_sound(column: pd.Series, field: Field) -> bool:
    if field.kind == "text":
        return not field.choices or bool(column.dropna().isin(field.choices).all())
    if column.dtype.kind not in "iuf":
        return False
    values = column.to_numpy(float, na_value=np.nan)
    lowest, highest = field.bounds or (-np.inf, np.inf)
    return field.role == "target" or not ((values < lowest) | (values > highest) | np.isinf(values)).any()


def sheet_of(frame: pd.DataFrame, family: Family) -> Sheet:
    if frame.empty:
        raise PozzolanError("The table is empty. Give one row for each mix.")
    names = [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame.columns]
    columns = [pa.array(c if c.dtype.kind in "iuf" else c.astype("str")) for _, c in frame.items()]
    grid = grid_of_table(pa.table(columns, names=names), "the table (its header is row 1)")
    return Sheet(grid, Header(grid, grid.rows(0, 1), 0), family)
