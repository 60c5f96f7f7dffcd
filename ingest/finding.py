"""Choosing the sheets and ranges that hold a mapping's table."""

from collections.abc import Sequence

from ingest.block import Block, Use
from ingest.grid import Grid, sheet_named
from ingest.header import find_header
from ingest.mapping import Table
from ingest.mapping_file import Place
from schemas.errors import PozzolanError


def find_blocks(grids: Sequence[Grid], table: Table, uses: Sequence[Use], place: Place) -> list[Block]:
    """The table on each sheet and range that the mapping asks for."""
    uses = [*uses]
    for number, condition in enumerate(table.keep):
        uses += [Use(name, place.of("keep", number)) for name in condition.column]
    names = list(dict.fromkeys(use.name for use in uses))
    named = table.sheet not in ((), ("all",))
    sheets = [_sheet(grids, name, place) for name in dict.fromkeys(table.sheet)] if named else grids
    areas = [area for grid in sheets for area in [grid.crop(cells) for cells in table.cells] or [grid]]
    headers = [find_header(area.oriented(table.samples == "columns"), names) for area in areas]
    unusable = [[use for use in uses if len(header.find(use.name)) != 1] for header in headers]
    found = [header for header, lacking in zip(headers, unusable, strict=True) if not lacking]
    for header, lacking in sorted(zip(headers, unusable, strict=True), key=lambda pair: len(pair[1])):
        # With `sheet: all`, a sheet of notes is passed over, but not one that is nearly the table.
        needed = named or len(table.cells) > 1 or (table.sheet and len(lacking) * 2 < len(uses))
        if lacking and (needed or not found):
            raise PozzolanError(f"{lacking[0].place}: {header.complaint(lacking[0].name)}")
    sheet_names = list(dict.fromkeys(str(header.grid.sheet) for header in found))
    if not table.sheet and len(sheet_names) > 1:
        raise PozzolanError(
            f"{table.file} has these columns on the sheets {', '.join(map(repr, sheet_names))}. Beside "
            f"{place.of('file')}, add `sheet: all`, or name one or a list, such as `sheet: {sheet_names[0]}`."
        )
    return [Block(header, table, uses, place) for header in found]


def _sheet(grids: Sequence[Grid], name: str, place: Place) -> Grid:
    if grids[0].sheet is None:  # a workbook's mapping goes on working when the sheet is saved as CSV
        return grids[0]
    try:
        return sheet_named(grids, name)
    except PozzolanError as error:
        raise PozzolanError(f"{place.of('sheet')}: {error}") from None
