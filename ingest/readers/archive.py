"""Measuring a zipped workbook before it is opened.

The workbook library sets aside memory for the whole rectangle that a sheet spans, so a tiny file with one
far-off cell could end the process. What it leaves out of ods files, merged and percent cells, is found here.
"""

import re
import zipfile
from itertools import product
from pathlib import Path
from typing import IO
from xml.parsers import expat

from ingest.grid import Merge, column_index
from ingest.limits import check_limit, check_shape
from ingest.readers.xlsx_cells import Places
from schemas.errors import PozzolanError

# A cell with content; formatted empty cells close themselves.
XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^>]*?\s)?r=["']([A-Za-z]{1,7})(\d{1,10})["'][^>]*(?<!/)>""")
CHUNK_BYTES = 1 << 20


def inspect_archive(path: Path) -> "OdsWalk | None":
    """Refuse a workbook that is past the limits. For ods, return what was found on the way."""
    with zipfile.ZipFile(path) as archive:
        check_limit(path.name, "bytes in an unpacked workbook", sum(m.file_size for m in archive.infolist()))
        if "content.xml" in archive.namelist():
            with archive.open("content.xml") as content:
                return OdsWalk(path.name, content)
        if "xl/workbook.bin" in archive.namelist():
            raise PozzolanError(f"{path.name} is a binary workbook (xlsb). Save it as xlsx.")
        cells = 0
        for member in archive.infolist():
            with archive.open(member) as part:
                rows, columns = _xlsx_extent(part)
            check_shape(path.name, rows, columns)
            cells += rows * columns
            check_limit(path.name, "cells in a workbook", cells)
    return None


def _xlsx_extent(part: IO[bytes]) -> tuple[int, int]:
    rows = columns = 0
    overlap = b""
    while chunk := part.read(CHUNK_BYTES):
        if found := XLSX_CELL.findall(overlap + chunk):
            letters, numbers = map(set, zip(*found, strict=True))
            rows = max(rows, *map(int, numbers))
            columns = max(columns, *(column_index(name.decode()) + 1 for name in letters))
        overlap = chunk[-500:]
    return rows, columns


class OdsWalk:
    """ods gives no addresses: a cell's place follows from the repeats before it."""

    def __init__(self, name: str, content: IO[bytes]) -> None:
        self.name = name
        self.merges: dict[str, list[Merge]] = {}
        self.percentages: dict[str, Places] = {}
        self.sheet = ""
        self.row = self.next_row = self.column = self.width = self.cells = self.cells_before = 0
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.ParseFile(content)

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        def count(what: str) -> int:
            return int(attributes.get(f"table:number-{what}", 1))

        if tag == "table:table":
            self.sheet, self.cells_before = attributes.get("table:name", ""), self.cells
            self.next_row = self.width = 0
        elif tag == "table:table-row":
            self.row, self.next_row, self.column = self.next_row, self.next_row + count("rows-repeated"), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            last = (self.row + count("rows-spanned") - 1, self.column + count("columns-spanned") - 1)
            if last != (self.row, self.column):
                self.merges.setdefault(self.sheet, []).append((self.row, self.column, *last))
            first, self.column = self.column, self.column + count("columns-repeated")
            if any(key.startswith("office:") for key in attributes):  # it has a value
                self.width = max(self.width, self.column)
                self.cells = self.cells_before + self.next_row * self.width
                check_shape(self.name, self.next_row, self.width)
                check_limit(self.name, "cells in a workbook", self.cells)
            if attributes.get("office:value-type") == "percentage":
                places = product(range(self.row, self.next_row), range(first, self.column))
                self.percentages.setdefault(self.sheet, set()).update(places)
