"""What the workbook library does not tell of an xlsx file's cells: percent formats, and formulas."""

import re
from pathlib import Path, PurePosixPath
from xml.etree import ElementTree
from zipfile import ZipFile

from ingest.grid import column_index

Places = set[tuple[int, int]]  # rows and columns
BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
LITERAL = re.compile(r'"[^"]*"|[\\_*].')  # 0"%" shows 20 as 20%, and does not scale it
# A formula whose result is empty text has t="str".
UNCALCULATED = rb'<c (?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
ADDRESS = re.compile(rb"""\sr=["']([A-Za-z]+)(\d+)""")


def percent_cells(path: Path) -> dict[str, Places]:
    """The cells that are shown as percentages, by the name of their sheet."""
    with ZipFile(path) as archive:
        styles = "|".join(_percent_styles(archive)).encode()
        return (
            _cells(archive, rb"""<(?:\w+:)?c\s[^>]*?\bs=["'](?:%b)["'][^>]*(?<!/)>""" % styles)
            if styles
            else {}
        )


def uncalculated_cells(path: Path) -> dict[str, Places]:
    """Formulas that a script wrote and no spreadsheet has worked out. They would pass for blanks."""
    with ZipFile(path) as archive:
        return _cells(archive, UNCALCULATED)


def _cells(archive: ZipFile, pattern: bytes) -> dict[str, Places]:
    places = {}
    for name, part in _sheet_parts(archive).items():
        addresses = map(ADDRESS.search, re.findall(pattern, archive.read(part)))
        places[name] = {(int(found[2]) - 1, column_index(found[1].decode())) for found in addresses if found}
    return places


def _elements(archive: ZipFile, part: str, path: str) -> list[dict[str, str]]:
    if part not in archive.namelist():
        return []
    return [element.attrib for element in ElementTree.fromstring(archive.read(part)).iterfind(path)]


def _percent_styles(archive: ZipFile) -> list[str]:
    own = _elements(archive, "xl/styles.xml", "{*}numFmts/{*}numFmt")
    codes = BUILT_IN_FORMATS | {found.get("numFmtId", ""): found.get("formatCode", "") for found in own}
    return [
        str(index)
        for index, style in enumerate(_elements(archive, "xl/styles.xml", "{*}cellXfs/{*}xf"))
        if "%" in LITERAL.sub("", codes.get(style.get("numFmtId", ""), ""))
    ]


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    targets = {
        link.get("Id"): str(PurePosixPath("/xl", link.get("Target", ""))).lstrip("/")
        for link in _elements(archive, "xl/_rels/workbook.xml.rels", "{*}Relationship")
    }
    return {
        sheet.get("name", ""): targets[value]
        for sheet in _elements(archive, "xl/workbook.xml", "{*}sheets/{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id") and targets.get(value) in archive.namelist()
    }
