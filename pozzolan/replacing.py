"""Giving a source a corrected file while keeping its mapping."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import yaml

from ingest.drafting import draft_file
from ingest.drafting.headings import Heading
from ingest.drafting.writing import inline
from ingest.mapping import Mapping, parse_mapping
from ingest.mapping_file import MappingFile
from pozzolan.checking import Check, check_sources
from pozzolan.sheets import write_file
from pozzolan.source_files import copy_in, drop_unused, find_source, keep_copy, safe_name
from schemas.errors import PozzolanError
from schemas.family import Family
from schemas.units import find_unit
from warehouse.folder import Folder


def replace_file(folder: Folder, name: str, file: Path) -> Check:
    """The new file goes in beside the old, so that one rename of the mapping makes the change."""
    entry = find_source(folder.sources, name)
    old = MappingFile.read(entry.path)
    mapping = parse_mapping(old.text, old.name)
    problems = list(_changed_columns(mapping, folder.family(mapping.family), entry.files[:1], file))
    before = set(folder.sources.iterdir())
    copy = copy_in(file, folder.sources, safe_name(entry.name))
    text = _with_file(old.text, copy.name)
    check = check_sources(folder, [entry], text)
    problems = [error.replace(copy.name, file.name) for error in check.errors] or problems
    if problems or not check.sources["records"].sum():
        if copy not in before:
            copy.unlink()
        raise PozzolanError(
            f"{' '.join(problems) or 'Every row would be quarantined.'}\n{entry.name} was not changed. Edit "
            f"{entry.path} to suit the new file, or `pozzolan remove {entry.name}` and add the file afresh."
        )
    if text != old.text:
        keep_copy(entry)
        write_file(entry.path, text.encode("utf-8"))
        drop_unused(entry.files, folder.sources)
    return check


def _changed_columns(
    mapping: Mapping, family: Family, old_files: tuple[Path, ...], new: Path
) -> Iterator[str]:
    """What the mapping would get wrong without failing: a new ingredient, or a new unit in a header."""
    readings, known = draft_file(new, family, encoding=mapping.encoding).readings, set()
    for old in old_files:
        with suppress(PozzolanError):  # it may be the damage that is being put right
            known = {
                reading.column.parts
                for reading in draft_file(old, family, encoding=mapping.encoding).readings
            }
    header = readings[0].column.sheet.header
    specs = [*mapping.columns.values(), *(s for result in mapping.results for s in result.columns.values())]
    units = {place: spec.unit for spec in specs for name in spec.headers for place in header.find(name)}
    for reading in readings:
        column = reading.column
        if column.parts in known or not any(option.field.kind == "number" for option in reading.options):
            continue
        stated, mapped = (
            find_unit(Heading(column).stated_unit or ""),
            find_unit(units.get(column.position) or ""),
        )
        if column.position not in units and known and len(column.nonzero):
            yield f"The mapping does not read the new column {column.name!r}."
        elif stated and mapped and stated != mapped:
            yield f"Column {column.name!r} is now in {stated.name}, and the mapping says {mapped.name}."


def _with_file(text: str, name: str) -> str:
    """The mapping with another `file:`, and its comments and layout as they were."""
    root = yaml.compose(text, yaml.BaseLoader)
    value = next(value for key, value in getattr(root, "value", ()) if key.value == "file")
    start, end = value.start_mark.index, value.end_mark.index
    return text if value.value == name else text[:start] + inline(name) + text[end:]
