"""Finding the table in a file: its sheet, which way it lies, and its header."""

from collections.abc import Iterator, Sequence

from ingest.drafting.aliases import Aliases, aliases_of
from ingest.drafting.headings import Heading
from ingest.drafting.matching import options_for
from ingest.drafting.sheet import Sheet
from ingest.drafting.words import words_of
from ingest.grid import Grid
from ingest.header import ROWS_SEARCHED, Header, guess_header
from schemas.family import Family

MOST_ROWS_TURNED = 400


def find_tables(grids: Sequence[Grid], family: Family) -> list[Sheet]:
    """The table with the most recognised columns, and then those of other sheets that look like data."""
    tables = [
        max(((sheet, _recognised(sheet)) for sheet in _ways_to_see(grid, family)), key=lambda pair: pair[1])
        for grid in grids
    ]
    (best, _), *others = sorted(tables, key=lambda pair: (-pair[1], pair[0].is_of_another_test))
    return [
        best,
        *(
            sheet
            for sheet, recognised in others
            if sheet.grid.transposed == best.grid.transposed and recognised > max(1, len(sheet.columns) / 4)
        ),
    ]


def _ways_to_see(grid: Grid, family: Family) -> Iterator[Sheet]:
    aliases = aliases_of(family)
    for turned in (False, True) if grid.height <= MOST_ROWS_TURNED else (False,):
        oriented = grid.oriented(turned)
        rows = oriented.rows(0, ROWS_SEARCHED)
        named = [sum(_names_a_field(cell, aliases) for cell in row) for row in rows[: ROWS_SEARCHED // 3]]
        if turned and max(named) < 2:
            return
        guess = guess_header(oriented)
        yield Sheet(oriented, guess, family)
        # Where the numbers mislead, as under a block of project details, the words still show the header.
        if not guess.start <= (wordiest := named.index(max(named))) < guess.end:
            yield Sheet(oriented, Header(oriented, rows, wordiest), family)


def _names_a_field(cell: str, aliases: Aliases) -> bool:
    if not cell[:1].isalpha():
        return False
    words = words_of(cell)
    return bool(words.terms and not words.figures and aliases.find(words.terms, words.is_ratio))


def _recognised(sheet: Sheet) -> int:
    names = [column.parts[-1] for column in sheet.columns if column.parts]
    if sheet.grid.transposed and len(set(names)) < 0.7 * len(names):
        return 0  # a column of values, not of headers
    found = set()
    for column in sheet.columns:
        if sheet.grid.transposed and len(column.name) == 1 and column.name in "ABCDE":
            continue  # the names of mixes, not binder, cement and days
        option = next((o for o in options_for(Heading(column)) if o.field.kind == "number"), None)
        if option and column.is_numeric and (column.texts or option.is_canonical):
            found.add((option.field, option.age_days))
    if sheet.grid.transposed and len(found) < 3:
        return 0  # too few to turn a table for
    return sum(2 if field.role == "target" else 1 for field, _ in found)
