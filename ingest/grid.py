"""A sheet as a rectangle of text, which remembers where each cell is in the file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Self

import numpy as np
import pyarrow as pa

from ingest.labels import name_key
from ingest.limits import check_shape
from schemas.errors import PozzolanError

Merge = tuple[int, int, int, int]  # first row, first column, last row, last column


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def column_index(letters: str) -> int:
    return sum((ord(c) - ord("A") + 1) * 26**place for place, c in enumerate(reversed(letters.upper()))) - 1


def columns_of(rows: Sequence[Sequence[str | None]]) -> list[pa.Array]:
    return [pa.array([cell or None for cell in column], pa.string()) for column in zip_longest(*rows)]


@dataclass(frozen=True, eq=False)
class Grid:
    file: str
    sheet: str | None
    columns: Sequence[pa.Array]  # of text; a blank is null
    merges: tuple[Merge, ...] = ()
    stored_numbers: frozenset[int] = frozenset()  # columns whose decimal points are ours, not the author's
    separator: str | None = None
    guessed_encoding: str | None = None
    row_widths: np.ndarray | None = None  # of a text file whose lines differ in length
    top: int = 0
    left: int = 0
    transposed: bool = False

    @property
    def name(self) -> str:
        return f"{self.file}, sheet {self.sheet!r}" if self.sheet else self.file

    @property
    def height(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    @property
    def width(self) -> int:
        return len(self.columns)

    def rows(self, start: int, stop: int) -> list[list[str]]:
        columns = (column[start:stop].to_pylist() for column in self.columns)
        return [[(cell or "").strip() for cell in row] for row in zip(*columns, strict=True)]

    def cell(self, row: int, column: int) -> str:
        row, column = self.top + row, self.left + column
        return (
            f"{column_letters(row)}{column + 1}" if self.transposed else f"{column_letters(column)}{row + 1}"
        )

    def crop(self, cells: str) -> Self:
        """A range such as B3:K40; B3:K runs to the last row."""
        found = re.fullmatch(
            r"([A-Z]{1,3})([1-9]\d{0,7})?:([A-Z]{1,3})(\d{1,8})?", re.sub(r"[$\s]", "", cells.upper())
        )
        if not found:
            raise PozzolanError(f"`cells: {cells}` is not a range. Write it like `cells: B3:K40`.")
        left, top = column_index(found[1]), int(found[2] or 1) - 1
        right, bottom = column_index(found[3]), int(found[4] or self.height) - 1
        merges = tuple(
            (r - top, c - left, min(last_r, bottom) - top, min(last_c, right) - left)
            for r, c, last_r, last_c in self.merges
            if top <= r <= bottom and left <= c <= right
        )
        return replace(
            self,
            columns=[column[top : bottom + 1] for column in self.columns[left : right + 1]],
            merges=merges,
            stored_numbers=frozenset(column - left for column in self.stored_numbers),
            row_widths=None,
            top=top,
            left=left,
        )

    def oriented(self, samples_in_columns: bool = False) -> Self:
        """With one sample to a row, and a merged cell's text in each row that it covers."""
        grid = self._transposed() if samples_in_columns else self
        merged = {column for row, column, last_row, _ in grid.merges if last_row > row}
        columns = [c.take(grid.anchors(i)) if i in merged else c for i, c in enumerate(grid.columns)]
        return replace(grid, columns=columns)

    def anchors(self, column: int) -> np.ndarray:
        """For each row, the row that holds its text: itself, unless it is merged with one above."""
        rows = np.arange(self.height)
        for row, merged_column, last_row, _ in self.merges:
            if merged_column == column:
                rows[row : last_row + 1] = row
        return rows

    def _transposed(self) -> Self:
        check_shape(f"{self.name}, turned on its side,", self.width, self.height)
        return replace(
            self,
            columns=columns_of([column.to_pylist() for column in self.columns]),
            merges=tuple((c, r, last_c, last_r) for r, c, last_r, last_c in self.merges),
            stored_numbers=frozenset(range(self.height) if self.stored_numbers else ()),
            row_widths=None,
            top=self.left,
            left=self.top,
            transposed=True,
        )


def sheet_named(grids: Sequence[Grid], name: str) -> Grid:
    for grid in grids:
        if name_key(grid.sheet or "") == name_key(name):
            return grid
    sheets = ", ".join(repr(grid.sheet) for grid in grids if grid.sheet) or "no sheets"
    raise PozzolanError(f"{grids[0].file} has nothing on a sheet {name!r}. It has {sheets}.")
