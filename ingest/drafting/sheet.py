"""A table as the drafter sees it: its titles, and each column's header with a sample of its cells."""

import re
from collections import Counter
from functools import cached_property

import numpy as np
import pyarrow as pa

from ingest.cells import parse_cell
from ingest.drafting.aliases import aliases_of
from ingest.drafting.vocabulary import thesaurus
from ingest.drafting.words import Words, words_of
from ingest.grid import Grid
from ingest.header import Header
from ingest.numbers import TextColumn, decimal_marks, numbers_in
from schemas.family import Family

ROWS_SAMPLED = 600
NOT_ZERO = r"[^0.,\s-]"
MISSING_CODES = (-1, -9, -99, -999, -9999)


class Sheet:
    def __init__(self, grid: Grid, header: Header, family: Family) -> None:
        self.grid, self.header, self.family = grid, header, family
        self.aliases = aliases_of(family)
        rows = _rows_to_sample(grid, header.end)
        sampled = [TextColumn(column.take(rows)) for column in grid.columns]
        # A line with one cell is a note or the name of a block, unless it is one more specimen's result.
        is_data = np.sum([cells.filled for cells in sampled], axis=0) >= min(2, grid.width)
        is_data |= np.any([cells.matches(r"^\d+([.,]\d+)?$") for cells in sampled[1:]], axis=0)
        self.sampled = [cells.take(np.flatnonzero(is_data)) for cells in sampled]
        groups = Counter(part for parts in self.header.parts for part in parts[:-1])
        wide = [part for part, width in groups.items() if width >= max(0.8 * grid.width, 4)]
        banners = [part for part in wide if _is_title(words_of(part))]
        self.titles = [cell for row in grid.rows(0, self.header.start) for cell in row if cell] + wide
        measured = sum(bool(re.fullmatch(r"\d+[.,]\d+", parts[-1])) for parts in self.header.parts if parts)
        is_headless = measured * 2 > grid.width  # what was taken for the header is a row of data
        self.columns = [
            SheetColumn(self, position, () if is_headless else tuple(p for p in parts if p not in banners))
            for position, parts in enumerate(self.header.parts)
            if parts or self.sampled[position].filled.any()
        ]

    @cached_property
    def decimal(self) -> str:
        return "," if decimal_marks(self.sampled) == {","} else "."

    @cached_property
    def title_words(self) -> list[Words]:
        """One for each clause, so that "Mixes in lb/yd³; strength in psi" gives both units."""
        clauses = (clause for title in self.titles for clause in re.split(r"[;,]|\)| and ", title)[:10])
        return [words_of(clause) for clause in clauses]

    @cached_property
    def is_of_another_test(self) -> bool:
        """Going by its title and its name."""
        terms = {
            term for words in (*self.title_words, words_of(self.grid.sheet or "")) for term in words.terms
        }
        return "compressive_strength_mpa" in self.family.by_name and names_another_test(terms)

    @cached_property
    def habits(self) -> set[str]:
        """Words that many headers share, and which therefore do not tell them apart."""
        used = Counter(
            term for column in self.columns if column.parts for term in set(words_of(column.parts[-1]).terms)
        )
        return {term for term, count in used.items() if count >= max(3, len(self.columns) / 3)}

    @cached_property
    def title_units(self) -> set[str]:
        return {words.unit for words in self.title_words if words.unit}

    @cached_property
    def stated_units(self) -> set[str]:
        headers = (words_of(part) for column in self.columns for part in column.parts)
        return self.title_units | {words.unit for words in headers if words.unit}


def names_another_test(terms: set[str]) -> bool:
    """Than the compressive one."""
    return "compressive" not in terms and not terms.isdisjoint(
        {"tensile", "tension", *thesaurus().other_tests}
    )


def _is_title(words: Words) -> bool:
    """Whether words over nearly every column are about the sheet, not about what the columns hold."""
    return len(words.terms) > 5 or bool(set(words.terms) & thesaurus().elsewhere - thesaurus().other_tests)


def _rows_to_sample(grid: Grid, start: int) -> np.ndarray:
    """The first rows, some from all through, and some that use each ingredient which those do not."""
    count = min(grid.height - start, ROWS_SAMPLED // 2)
    rows = np.union1d(start + np.arange(count), np.linspace(start, grid.height - 1, count).astype(int))
    for column in grid.columns if len(rows) < grid.height - start else ():
        if not TextColumn(column.take(rows)).matches(NOT_ZERO).any():
            rows = np.union1d(rows, start + np.flatnonzero(TextColumn(column[start:]).matches(NOT_ZERO))[:20])
    return rows


class SheetColumn:
    def __init__(self, sheet: Sheet, position: int, parts: tuple[str, ...]) -> None:
        self.sheet, self.position, self.parts = sheet, position, parts
        self.cells = sheet.sampled[position]

    @cached_property
    def name(self) -> str:
        """What a mapping calls it."""
        return self.sheet.header.name(self.position)

    @cached_property
    def texts(self) -> list[str]:
        """The sampled cells that say something."""
        texts = (text for text in self.cells.text.to_pylist() if text and text not in self.parts)
        if self.cells.floats is not None:
            return list(texts)
        return [
            text
            for text in texts
            if text[0] == "[" or not (cell := parse_cell(text)) or cell.value is not None
        ]

    @cached_property
    def distinct(self) -> list[str]:
        """Every different cell, sampled or not, but for a repeat of the header."""
        cells: pa.Array = self.sheet.grid.columns[self.position][self.sheet.header.end :]
        texts = TextColumn(cells.unique()).text.drop_null().unique().to_pylist()
        return [text for text in texts if text not in self.parts]

    @cached_property
    def written(self) -> np.ndarray:
        stored = self.position in self.sheet.grid.stored_numbers
        return numbers_in(self.cells, "." if self.cells.floats is not None else self.sheet.decimal, stored)

    @property
    def missing_codes(self) -> list[int]:
        return [code for code in MISSING_CODES if (self.written == code).any()]

    @cached_property
    def numbers(self) -> np.ndarray:
        """Row by row, NaN where there is none."""
        return np.where(np.isin(self.written, MISSING_CODES), np.nan, self.written)

    @cached_property
    def nonzero(self) -> np.ndarray:
        return self.numbers[np.nan_to_num(self.numbers) != 0]

    @property
    def is_numeric(self) -> bool:
        return self.cells.floats is not None or np.isfinite(self.written).sum() >= 0.5 * len(self.texts)

    @cached_property
    def cell_unit(self) -> str | None:
        """The unit that most cells carry, as in 28 d."""
        if self.cells.floats is not None:
            return None
        cells = [cell for cell in map(parse_cell, self.texts) if cell and cell.value]
        units = Counter(cell.unit for cell in cells if cell.unit)
        return units.most_common(1)[0][0] if units.total() * 2 > len(cells) else None
