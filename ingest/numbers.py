"""A column of text as numbers. Arrow reads the plain ones; Python sees each other spelling once."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ingest.cells import Cell, parse_cell

PLAIN = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?$"
PLAIN_WITH_COMMA = r"^[-+]?\d+(,\d+)?$"
SPACES = " \t\r\n\xa0\u202f\u3000\u200b\ufeff\x00"
NO_ROWS = np.zeros(0, dtype=np.int64)


def _shows(mark: str, other: str) -> str:
    """A number in which `mark` can only be the decimal mark."""
    mark, other = re.escape(mark), re.escape(other)
    return rf"\d{mark}(\d\d?|\d{{4,}})($|[^\d.,])|(^|[^\d.,])0{mark}\d|\d{{4}}{mark}\d|\d{other}\d{{3}}[.,]\d"


SHOWS = {".": _shows(".", ","), ",": _shows(",", ".")}
READS_BOTH_WAYS = {mark: rf"(^|[^\d.,])[1-9]\d{{0,2}}[{mark}]\d{{3}}($|[^\d.,eE])" for mark in ".,"}


def mask(flags: pa.Array) -> np.ndarray:
    return (flags.fill_null(False) if flags.null_count else flags).to_numpy(zero_copy_only=False)


class TextColumn:
    """One column's cells, with what is costly to work out about them kept."""

    def __init__(self, cells: pa.Array) -> None:
        self._cells = cells

    @cached_property
    def floats(self) -> np.ndarray | None:
        """The numbers, if every cell is a plain one or blank."""
        with suppress(pa.ArrowInvalid):
            self._cells[:200].cast(pa.float64())  # a failing cast is slow, so fail on a few cells
            floats = self._cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
            if np.isfinite(floats).sum() == len(floats) - self._cells.null_count:
                return floats
        return None

    @cached_property
    def text(self) -> pa.Array:
        """Without the spaces around it; a blank is null."""
        if self.floats is not None:
            return self._cells
        text = pc.utf8_trim(self._cells, SPACES)
        empty = pc.equal(text, "")
        return pc.if_else(empty, None, text) if empty.true_count else text

    @cached_property
    def filled(self) -> np.ndarray:
        return mask(self.text.is_valid())

    @cached_property
    def distinct(self) -> pa.DictionaryArray:
        return self.text.dictionary_encode()

    def matches(self, pattern: str) -> np.ndarray:
        found = pc.match_substring_regex(self.distinct.dictionary, pattern, ignore_case=True)
        return mask(found.take(self.distinct.indices)) if found.true_count else np.zeros(len(self.text), bool)

    def take(self, rows: np.ndarray) -> "TextColumn":
        taken = TextColumn(self.text.take(rows))
        if self.floats is not None:
            taken.floats = self.floats[rows]
        return taken

    def each_distinct(self, change: Callable[[str], object], result: pa.DataType) -> pa.Array:
        coded = self.distinct
        return pa.array([change(text) for text in coded.dictionary.to_pylist()], result).take(coded.indices)


def decimal_marks(columns: Iterable[TextColumn]) -> set[str]:
    """The decimal marks that these columns show beyond doubt."""
    marks: set[str] = set()
    for column in columns:
        possible = {"."} if column.floats is not None else {".", ","}
        marks |= {mark for mark in possible - marks if column.matches(SHOWS[mark]).any()}
    return marks


@dataclass(frozen=True)
class Parsed:
    plain: np.ndarray  # NaN where the cell is blank or more than a plain number
    rows: np.ndarray  # the latter
    codes: np.ndarray  # for each of `rows`, its place in `texts`
    texts: list[str]


def split_plain(
    column: TextColumn, decimal: str, reserved: Iterable[str] = (), stored: bool = False
) -> Parsed:
    """Read the plain numbers and list the rest, among them any that equal a `reserved` code.

    A workbook's `stored` numbers have decimal points, whatever mark was typed in the cells around them.
    """
    decimal = "." if stored else decimal
    if column.floats is not None and decimal == ".":
        plain = column.floats
    else:
        text = column.distinct.dictionary
        text = pc.if_else(
            pc.match_substring_regex(text, PLAIN if decimal == "." else PLAIN_WITH_COMMA), text, None
        )
        numbers = pc.replace_substring(text, ",", ".").cast(pa.float64())
        plain = numbers.take(column.distinct.indices).to_numpy(zero_copy_only=False)
    if codes := [float(code) for code in reserved if re.match(PLAIN, code)]:
        plain = np.where(np.isin(plain, codes), np.nan, plain)
    if plain is column.floats:
        return Parsed(plain, NO_ROWS, NO_ROWS, [])
    rows = np.flatnonzero(column.filled & ~np.isfinite(plain))
    coded = column.text.take(rows).dictionary_encode()
    return Parsed(plain, rows, coded.indices.to_numpy(), coded.dictionary.to_pylist())


def values_of(parsed: Parsed, cells: Iterable[Cell | None]) -> np.ndarray:
    if not parsed.texts:
        return parsed.plain
    values = parsed.plain.copy()
    values[parsed.rows] = np.array([cell and cell.value for cell in cells], dtype=float)[parsed.codes]
    return values


def numbers_in(column: TextColumn, decimal: str, stored: bool = False) -> np.ndarray:
    """The numbers as written, whatever their units; NaN where there is none."""
    parsed = split_plain(column, decimal, stored=stored)
    return values_of(parsed, (parse_cell(text, decimal) for text in parsed.texts))


def sum_of(columns: Sequence[np.ndarray]) -> np.ndarray:
    """Row by row; NaN only where every column is."""
    return np.where(np.isnan(columns).all(axis=0), np.nan, np.nansum(columns, axis=0))
