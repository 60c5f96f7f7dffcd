"""The tables that lead from records and faults back to cells. schemas/raw.py describes them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ingest.block import Block
from ingest.header import SHEET_NAME
from ingest.numbers import mask
from ingest.values import Cells, Values
from schemas.raw import CELL_SEPARATOR

Tables = Iterator[tuple[str, pa.Table]]


@dataclass(frozen=True)
class Layout:
    """Records that are made the same way: from one block, by one entry of `results`."""

    block: Block
    values: Sequence[Values]
    rows: np.ndarray  # positions in the block
    records: np.ndarray

    def pick(self, array: "np.ndarray | pa.Array") -> "np.ndarray | pa.Array":
        return array if len(self.rows) == len(array) else array.take(self.rows)


def lineage_tables(layout: Layout, number: int, keep_texts: bool) -> Tables:
    read = [(values, cells) for values in layout.values for cells in values.cells]
    rows = {
        "record": layout.records,
        "layout": np.full(len(layout.rows), number, np.int32),
        "row_number": (layout.pick(layout.block.rows) + layout.block.grid.top + 1).astype(np.int32),
        "cells": _joined(layout, [cells for _, cells in read] if keep_texts else []),
    }
    yield "lineage_rows", pa.table(rows)
    columns = [_column(values, cells) for values, cells in read]
    columns += [_column(values, None) for values in layout.values if values.constant is not None]
    placed = [
        {"layout": number, "position": position, **column} for position, column in enumerate(columns, 1)
    ]
    yield "lineage_columns", pa.Table.from_pylist(placed)
    for position, (_, cells) in enumerate(read, 1):
        if notes := _notes(layout, cells, position):
            yield "lineage_notes", notes


def _joined(layout: Layout, columns: list[Cells]) -> pa.Array:
    texts = []
    for cells in columns:
        text, only_numbers = layout.pick(cells.text), cells.block.column(cells.name).floats is not None
        texts.append(text if only_numbers else pc.replace_substring(text, CELL_SEPARATOR, "␟"))
    if not texts:
        return pa.nulls(len(layout.rows), pa.string())
    return pc.binary_join_element_wise(*texts, CELL_SEPARATOR, null_handling="replace")


def _column(values: Values, cells: Cells | None) -> dict[str, object]:
    grid, index = (cells.block.grid, cells.block.index[cells.name]) if cells else (None, SHEET_NAME)
    return {
        "field": values.field.name,
        "file": grid.file if grid else values.place.file.name,
        "sheet": grid and grid.sheet,
        "header": cells and cells.name,
        "column_number": grid.left + index + 1 if grid and index != SHEET_NAME else None,
        "transposed": grid and grid.transposed,
        "unit": (cells.unit.name if cells and cells.unit else values.unit) or None,
        "qualifier": values.qualifier,
        "constant": values.constant,
    }


def _notes(layout: Layout, cells: Cells, position: int) -> pa.Table | None:
    block = layout.block
    if cells.rows is block.rows and cells.qualifiers is None and cells.uncertainties is None:
        return None
    columns = {"row_number": pa.array((cells.rows + cells.block.grid.top + 1).astype(np.int32))}
    noted = (cells.rows != block.rows) | (cells.block is not block)
    if cells.qualifiers is not None:
        columns["qualifier"] = cells.qualifiers
        noted |= mask(cells.qualifiers.is_valid())
    if cells.uncertainties is not None:
        columns["uncertainty"] = pa.array(cells.uncertainties, mask=np.isnan(cells.uncertainties))
        noted |= ~np.isnan(cells.uncertainties)
    chosen = np.flatnonzero(layout.pick(noted))
    keys = {"record": layout.records[chosen], "position": np.full(len(chosen), position, np.int32)}
    return pa.table(keys | {name: column.take(layout.rows[chosen]) for name, column in columns.items()})


def quarantine_tables(field: str | None, cells: Cells) -> Iterator[pa.Table]:
    grid, index = cells.block.grid, cells.block.index[cells.name]
    for fault, at_fault in cells.faults.items():
        if len(rows := np.flatnonzero(at_fault)):
            addresses = [
                None if index == SHEET_NAME else grid.cell(row, index) for row in cells.rows[rows].tolist()
            ]
            same = {
                "file": grid.file,
                "sheet": grid.sheet,
                "field": field,
                "rule": fault.rule,
                "remedy": fault.remedy,
            }
            columns = {
                name: pa.repeat(pa.scalar(text, pa.string()), len(rows)) for name, text in same.items()
            }
            yield pa.table(
                columns | {"cell": pa.array(addresses, pa.string()), "text": cells.text.take(rows)}
            )
