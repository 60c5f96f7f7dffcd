"""Looking fields up in a companion table."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ingest.block import Block, Use
from ingest.fields import read_columns, uses_of
from ingest.finding import find_blocks
from ingest.labels import cell_key
from ingest.mapping import Join
from ingest.mapping_file import Place, file_inside
from ingest.numbers import mask
from ingest.readers import load_grids
from ingest.values import Cells, Fault, Values
from schemas.errors import PozzolanError
from schemas.family import Family
from schemas.raw import CELL_SEPARATOR


class Companion:
    def __init__(self, join: Join, folder: Path, family: Family, place: Place) -> None:
        self.join, self.place = join, place
        grids = load_grids(file_inside(folder, join.file), join.encoding, join.separator)
        uses = [
            *(Use(name, place.of("key")) for name in join.key.values()),
            *uses_of(join.columns, family, place),
        ]
        self.block, *more = find_blocks(grids, join, uses, place)
        if more:
            raise PozzolanError(
                f"{place}: a companion is one table. Name one `sheet:` and one range of `cells:`."
            )
        self.values = read_columns(self.block, join.columns, family, place)
        self.keys = _keys(self.block, list(join.key.values()))
        first = pc.index_in(self.keys, self.keys, skip_nulls=True).to_numpy(zero_copy_only=False)
        if len(repeats := np.flatnonzero(first < np.arange(len(first)))):
            grid, column = self.block.grid, self.block.index[next(iter(join.key.values()))]
            cells = (grid.cell(self.block.rows[int(row)], column) for row in (first[repeats[0]], repeats[0]))
            raise PozzolanError(
                f"{place.of('key')}: {grid.name} has the same key in {' and '.join(cells)}. "
                "Add a column to `key:`, or choose rows with `keep:`."
            )

    @property
    def uses(self) -> list[Use]:
        """What it needs of the main table."""
        return [Use(name, self.place.of("key"), is_key=True) for name in self.join.key]

    def look_up(self, block: Block, required: np.ndarray) -> tuple[list[Values], Cells]:
        """Its values for the main table's rows, and the key's cells, at fault where they match nothing."""
        found = pc.index_in(_keys(block, list(self.join.key)), self.keys, skip_nulls=True)
        remedy = f"Add this key to {self.join.file}, or write `optional: true` in the join."
        faults = (
            {} if self.join.optional else {Fault("no matching row", remedy): mask(found.is_null()) & required}
        )
        name = next(iter(self.join.key))
        key_cells = Cells(block, name, block.column(name).text, block.origin_rows(name), faults)
        return [_taken(values, found) for values in self.values], key_cells


def _keys(block: Block, names: list[str]) -> pa.Array:
    parts = [block.column(name).each_distinct(cell_key, pa.string()) for name in names]
    return pc.binary_join_element_wise(*parts, CELL_SEPARATOR)


def _taken(values: Values, found: pa.Array) -> Values:
    rows = found.fill_null(-1).to_numpy()  # -1 picks the blank that is added at the end

    def pick(array: np.ndarray, blank: float) -> np.ndarray:
        return np.append(array, blank)[rows]

    cells = tuple(
        replace(
            column,
            text=column.text.take(found),
            rows=pick(column.rows, 0),
            faults={fault: pick(at_fault, False) for fault, at_fault in column.faults.items()},
            qualifiers=None if column.qualifiers is None else column.qualifiers.take(found),
            uncertainties=None if column.uncertainties is None else pick(column.uncertainties, np.nan),
        )
        for column in values.cells
    )
    data = pick(values.data, np.nan) if isinstance(values.data, np.ndarray) else values.data.take(found)
    return replace(values, data=data, cells=cells)
