"""xlsx, xls and ods workbooks."""

import datetime
import zlib
from pathlib import Path
from typing import cast
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, is_zipfile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum

from ingest.grid import Grid, Merge, columns_of
from ingest.limits import check_limit, check_shape
from ingest.readers.archive import inspect_archive
from ingest.readers.xlsx_cells import Places, percent_cells, uncalculated_cells
from schemas.errors import PozzolanError

DAMAGE = (CalamineError, BadZipFile, ExpatError, ParseError, zlib.error, EOFError, RuntimeError, ValueError)
UNCALCULATED = "=formula with no saved value"


def read_workbook(path: Path) -> list[Grid]:
    check_limit(path.name, "bytes in an unpacked workbook", path.stat().st_size)
    try:
        return _read(path)
    except BaseException as error:
        # The library's Rust code can panic on a damaged file, and that exception has no class to import.
        if not isinstance(error, DAMAGE) and type(error).__name__ != "PanicException":
            raise
        raise PozzolanError(
            f"{path.name} is damaged, has a password, or is not a workbook ({error}). "
            "Open it in a spreadsheet program and save it as xlsx with no password."
        ) from None


def _read(path: Path) -> list[Grid]:
    ods = inspect_archive(path) if is_zipfile(path) else None
    is_xlsx = is_zipfile(path) and not ods
    percentages = percent_cells(path) if is_xlsx else ods.percentages if ods else {}
    uncalculated = uncalculated_cells(path) if is_xlsx else {}
    grids = []
    with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
        for name in (about.name for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet):
            sheet = book.get_sheet_by_name(name, load_merged_cells=ods is None)
            merges = (
                ods.merges.get(name, [])
                if ods
                else [(*first, *last) for first, last in sheet.merged_cell_ranges]
            )
            grids.append(
                _grid(path.name, sheet, merges, percentages.get(name, set()), uncalculated.get(name, set()))
            )
    return grids


def _grid(
    name: str, sheet: CalamineSheet, merges: list[Merge], percentages: Places, uncalculated: Places
) -> Grid:
    last_row, last_column = sheet.end or (-1, -1)
    check_shape(name, last_row + 1, last_column + 1)
    check_limit(name, "cells in a workbook", (last_row + 1) * (last_column + 1))
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    numeric = [i for i, column in enumerate(zip(*rows, strict=True)) if any(map(_has_decimals, column))]
    for row, column in percentages:
        if row <= last_row and column <= last_column and type(cell := rows[row][column]) in (int, float):
            rows[row][column] = f"{cast(float, cell) * 100:.13g}%"
    for row, column in uncalculated:
        if row <= last_row and column <= last_column:
            rows[row][column] = UNCALCULATED
    return Grid(
        name,
        sheet.name,
        columns_of([[_text(cell) for cell in row] for row in rows]),
        merges=tuple(merge for merge in merges if merge[0] <= last_row and merge[1] <= last_column),
        stored_numbers=frozenset(numeric),
    )


def _has_decimals(cell: object) -> bool:
    return isinstance(cell, float) and not cell.is_integer()


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # all the digits that a spreadsheet shows
    if isinstance(cell, CellError):
        return cell.value
    return cell.isoformat() if isinstance(cell, datetime.date | datetime.time) else str(cell)
