"""One table on one sheet: its header found, and its rows narrowed to those that hold data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from ingest.header import SHEET_NAME, Header
from ingest.labels import cell_key, name_key
from ingest.mapping import Filter, Table
from ingest.mapping_file import Place
from ingest.numbers import READS_BOTH_WAYS, TextColumn, decimal_marks, mask, numbers_in, sum_of
from ingest.rows import LEADING_COLUMNS, RowKinds
from schemas.errors import PozzolanError

ROWS_NAMED = 6


@dataclass(frozen=True)
class Use:
    """A header that the mapping names, and what for."""

    name: str
    place: Place
    numeric: bool = False
    fill_down: bool = False
    blank_is_zero: bool = False
    is_key: bool = False


class Block:
    def __init__(self, header: Header, table: Table, uses: Sequence[Use], place: Place) -> None:
        self.header, self.grid, self.table, self.place = header, header.grid, table, place
        self.index = {use.name: header.find(use.name)[0] for use in uses}
        self._numeric = sorted({self.index[use.name] for use in uses if use.numeric} - {SHEET_NAME})
        wanted = {*self.index.values(), *range(min(LEADING_COLUMNS, self.grid.width))} - {SHEET_NAME}
        self._columns = {i: TextColumn(self.grid.columns[i][header.end :]) for i in wanted}
        self.rows = np.arange(header.end, self.grid.height)  # in the grid
        self.skipped = Counter({"header": header.end + min(self.grid.top, 0)})
        self.rows_read = self.skipped["header"] + len(self.rows)
        self._origins = {i: self.grid.anchors(i)[header.end :] for i in wanted if self.grid.merges}

        kinds = RowKinds(header, self._columns, self._numeric or sorted(wanted))
        summaries, notes = kinds.summaries(), kinds.notes()
        self.summary_rows = (self.rows[summaries][:ROWS_NAMED] + self.grid.top + 1).tolist()
        for use in uses:
            if use.is_key:  # its numbers may all be in the companion table
                notes &= ~self.column(use.name).filled
        notes = notes[
            self._drop({"blank": kinds.blank(), "header": kinds.repeated_headers(), "summary": summaries})
        ]
        self._fill_down([use for use in uses if use.fill_down], notes)
        self._drop({"without a number": notes})
        self.ordinals = np.arange(len(self.rows))  # filters and quarantine do not renumber records
        for condition in table.keep:
            self.ordinals = self.ordinals[self._drop({"filtered": ~self._meets(condition)})]

    def __len__(self) -> int:
        return len(self.rows)

    def column(self, name: str) -> TextColumn:
        if self.index[name] == SHEET_NAME:
            return TextColumn(pa.repeat(pa.scalar(self.grid.sheet, pa.string()), len(self)))
        return self._columns[self.index[name]]

    @property
    def has_numeric_columns(self) -> bool:
        return bool(self._numeric)

    def has_stored_numbers(self, name: str) -> bool:
        return self.index[name] in self.grid.stored_numbers

    def numbers(self, name: str) -> np.ndarray:
        return numbers_in(self.column(name), self.decimal(name), self.has_stored_numbers(name))

    def origin_rows(self, name: str) -> np.ndarray:
        """The grid rows that hold the column's text: higher up where it is merged or filled down."""
        return self._origins.get(self.index[name], self.rows)

    def misaligned(self) -> np.ndarray:
        """Lines with more cells than the header, as when 1,234 is not quoted in a file split at commas."""
        widths = self.grid.row_widths
        extra = np.zeros(len(self), bool)
        if widths is not None and self.header.end:
            named = int(widths[self.header.start : self.header.end].max())
            for column in self.grid.columns[named:]:
                extra |= TextColumn(column).filled[self.rows]
            if self.grid.separator == "," and len(self) > 2:  # the shift may end in a blank cell
                extra |= widths[self.rows] > max(named, np.median(widths[self.rows]))
        return extra

    def decimal(self, name: str) -> str:
        """The column's decimal mark: from the mapping, its own cells or its neighbours'; never a guess."""
        column, stored = self.column(name), self.has_stored_numbers(name)
        if stored and column.floats is not None:
            return "."
        if self.table.decimal:
            return self.table.decimal
        if column.floats is not None and not self._has_commas and self.grid.separator != ";":
            return "."
        marks = decimal_marks([column]) or self._marks
        if len(marks) == 1:
            return next(iter(marks))
        points_are_safe = stored or (not marks and self.grid.separator != ";")
        for mark in "," if points_are_safe else ",.":
            if (doubtful := column.matches(READS_BOTH_WAYS[mark])).any():
                row = int(doubtful.argmax())
                raise PozzolanError(
                    f"{self.grid.name}, column {name!r}: {column.text[row].as_py()!r} in "
                    f"{self.grid.cell(self.rows[row], self.index[name])} can be read two ways. Beside "
                    f'{self.place.of("file")}, add `decimal: "{mark}"` if the mark is decimal, or '
                    f'`decimal: "{",.".replace(mark, "")}"` if it marks thousands.'
                )
        return "."

    @cached_property
    def _has_commas(self) -> bool:
        columns = (self._columns[index] for index in self._numeric)
        return any(column.floats is None and column.matches(r"\d,\d").any() for column in columns)

    @cached_property
    def _marks(self) -> set[str]:
        stored = self.grid.stored_numbers
        typed = decimal_marks(self._columns[i] for i in self._numeric if i not in stored)
        return typed | (decimal_marks(self._columns[i] for i in self._numeric if i in stored) - {"."})

    def _drop(self, reasons: dict[str, np.ndarray]) -> np.ndarray:
        kept = np.ones(len(self), bool)
        for reason, rows in reasons.items():
            self.skipped[reason] += int((rows & kept).sum())
            kept &= ~rows
        if not kept.all():
            positions = np.flatnonzero(kept)
            self.rows = self.rows[positions]
            self._columns = {index: column.take(positions) for index, column in self._columns.items()}
            self._origins = {index: rows[positions] for index, rows in self._origins.items()}
        return kept

    def _fill_down(self, uses: list[Use], notes: np.ndarray) -> None:
        given = {use.name: self.column(use.name).filled & ~(notes & use.numeric) for use in uses}
        # A row that gives any ingredient starts a new recipe, whose blanks mean "none", not "as above".
        new_recipe = np.any([given[use.name] for use in uses if use.blank_is_zero], axis=0)
        for use in uses:
            index = self.index[use.name]
            if index != SHEET_NAME:
                starts = new_recipe if use.blank_is_zero else given[use.name]
                above = np.maximum.accumulate(np.where(starts, np.arange(len(self)), 0))
                self._origins[index] = self.origin_rows(use.name)[above]
                self._columns[index] = self._columns[index].take(above)

    def _meets(self, condition: Filter) -> np.ndarray:
        if condition.on_numbers:
            total = sum_of([self.numbers(name) for name in condition.column])
            lowest = -np.inf if condition.at_least is None else condition.at_least
            highest = np.inf if condition.at_most is None else condition.at_most
            return (total >= lowest) & (total <= highest)
        wanted, unwanted = set(map(cell_key, condition.is_)), set(map(cell_key, condition.is_not))

        def meets(text: str) -> bool:
            if condition.contains and not any(
                name_key(part) in name_key(text) for part in condition.contains
            ):
                return False
            return (not wanted or cell_key(text) in wanted) and cell_key(text) not in unwanted

        return mask(self.column(condition.column[0]).each_distinct(meets, pa.bool_()).fill_null(meets("")))
