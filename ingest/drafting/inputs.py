"""Reading mixes to predict, explain or screen: one row out for each row in, or a clear error."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from ingest.column_units import convert
from ingest.drafting.columns import draft_columns
from ingest.drafting.draft import Draft
from ingest.drafting.frames import as_it_is, sheet_of
from ingest.drafting.layout import Layout, constants_of
from ingest.drafting.readings import ColumnReading, Option, Readings, Status, is_result
from ingest.drafting.sheet import Sheet, SheetColumn
from ingest.drafting.tables import find_tables
from ingest.engine import read_mapping
from ingest.mapping import parse_mapping
from ingest.numbers import TextColumn, numbers_in
from ingest.readers import load_grids
from schemas.errors import PozzolanError
from schemas.family import Family
from schemas.raw import Reading

MOST_FAULTS_SHOWN = 3


def read_inputs(given: str | Path | pd.DataFrame, family: Family, skip_empty: bool = False) -> pd.DataFrame:
    """The fields that a file or a frame gives, in their own units, then its other columns as they are.

    `attrs["unread"]` names the latter, and `attrs["notes"]` holds what else the user should be told.
    A row that gives no input is an error, unless `skip_empty` allows it to be left out; `attrs["rows"]`
    then gives the number in the file of each row that is kept.
    """
    if isinstance(given, pd.DataFrame):
        if not skip_empty and (ready := as_it_is(given, family)) is not None:
            ready.attrs = {"unread": [], "notes": []}
            return ready
        sheet, others = sheet_of(given, family), []
    else:
        sheet, *others = find_tables(load_grids(Path(given).expanduser()), family)
    readings = draft_columns(sheet, {})
    results = [r for r in readings if any(o.field.role == "target" or is_result(o.field) for o in r.options)]
    draft = _draft_of_inputs(sheet, readings, results)
    if others:
        draft.notes.append(f"Only the sheet {sheet.grid.sheet!r} was read.")
    reading = _read(draft, sheet)
    rows = reading.tables["lineage_rows"]["row_number"].to_numpy() - 1
    draft.notes.extend(_account_for_rows(sheet, rows, isinstance(given, pd.DataFrame), skip_empty))

    unread = [reading.column for reading in readings if not reading.is_open and reading.column.parts]
    # Passing through under a field's name would make a column that was not understood into that field.
    passing = [
        column for column in unread if column.name not in family.by_name or column.name in family.targets
    ]
    passed = pd.DataFrame(
        {column.name: _as_written(column, rows) for column in passing}, index=range(len(rows))
    )
    frame = pd.concat([_in_own_units(reading, family, draft.layout), passed], axis=1)
    used = {r.column.name for r in results} | {r.keys.get("since") for r in readings}
    names = [column.name for column in unread if column.texts and column.name not in used]
    frame.attrs = {"unread": names, "notes": [*draft.notes, *_assumptions(readings)]}
    if skip_empty:
        frame.attrs["rows"] = (rows + 1).tolist()
    return frame


def _draft_of_inputs(sheet: Sheet, readings: list[ColumnReading], results: Readings) -> Draft:
    """Measured results play no part, but a lone "28 d cube strength" says what is to be predicted."""
    tests = {
        (r.option.age_days, r.option.specimen) for r in results if r.is_open and is_result(r.option.field)
    }
    for reading in results:
        reading.set_aside(Status.unread, "a result")
    draft = Draft.of(sheet, readings)
    _refuse_doubts(sheet, readings)
    for name, value in constants_of(*tests.pop()).items() if len(tests) == 1 else ():
        if not draft.layout.gives(name):
            draft.layout.constants[name] = value
            draft.notes.append(f"{name} is taken from the header of the measured result.")
    return draft


def _refuse_doubts(sheet: Sheet, readings: Readings) -> None:
    family = sheet.family
    doubts = [
        f"Column {reading.column.name!r} {reading.notes[0]}. "
        f"Name it {' or '.join(_other_headers(reading))}, or remove it."
        for reading in readings
        if _could_matter(reading)
    ]
    if doubts:
        raise PozzolanError(f"In {sheet.grid.name}: {' '.join(doubts)}")
    if not any(r.is_open and r.option.field.kind == "number" for r in readings):
        raise PozzolanError(
            f"No column of {sheet.grid.name} is an input of {family.name}. Use headers such as "
            f"{', '.join(family.main_inputs[:4])}; `pozzolan template {family.name}` lists them all."
        )
    if not any(column.texts for column in sheet.columns):
        raise PozzolanError(
            f"There are no rows under the header of {sheet.grid.name}. Give one for each mix."
        )


def _could_matter(reading: ColumnReading) -> bool:
    family = reading.column.sheet.family
    used = (*family.features, *family.main_inputs)
    fields = (option.field for option in reading.options)
    is_used = any(field.blank == "zero" or field.name in used or "water" in field.name for field in fields)
    return reading.status is Status.ambiguous or (reading.status is Status.unsure and is_used)


def _other_headers(reading: ColumnReading) -> list[str]:
    headers = list(dict.fromkeys(map(_header_for, reading.options)))
    return [header for header in headers if header != repr(reading.column.name)] or headers


def _header_for(option: Option) -> str:
    name = option.field.name
    return repr(name if option.unit in (None, option.field.unit) else f"{name} ({option.unit})")


def _read(draft: Draft, sheet: Sheet) -> Reading:
    """There is no mapping for the user to edit, so each remedy must be one for the table itself."""
    try:
        mapping = parse_mapping(draft.text)
        reading = read_mapping(mapping, Path(), sheet.family, "the input", [sheet.grid], keep_texts=False)
    except PozzolanError as error:
        cause, about_decimals, _ = str(error).partition(" Beside ")
        remedy = " Write the numbers with a decimal point and no thousands marks." if about_decimals else ""
        raise PozzolanError(cause + remedy) from None
    faults = reading.tables["quarantine"]
    if not len(faults):
        return reading
    shown = [_described(fault) for fault in faults[:MOST_FAULTS_SHOWN].to_pylist()]
    shown += [f"And {len(faults) - len(shown):,} more"] if len(faults) > len(shown) else []
    raise PozzolanError(f"In {sheet.grid.name}: {'. '.join(shown)}. Correct or remove these rows.")


def _described(fault: dict[str, str]) -> str:
    """With the opening of its remedy, which says what is allowed; the rest is about mappings."""
    found = f"Cell {fault['cell']} ({fault['field'] or 'its row'}) holds {fault['text']!r}: {fault['rule']}"
    allowed = re.split(r"\. |\.$|, or ", fault["remedy"])[0]
    return found if allowed.startswith("Correct") else f"{found}. {allowed}"


def _account_for_rows(sheet: Sheet, rows: np.ndarray, is_frame: bool, skip_empty: bool) -> list[str]:
    """Blank lines, repeated headers and a footer were never mixes. Any other skipped row may be one."""
    grid, header = sheet.grid, sheet.header
    skipped = np.setdiff1d(np.arange(header.end, grid.height), rows, assume_unique=True)
    cells = zip(*(column.take(skipped).to_pylist() for column in grid.columns), strict=True)
    in_header = {cell for row in header.rows for cell in row} | {""}
    worded = np.array([any((cell or "").strip() not in in_header for cell in row) for row in cells], bool)
    lost = skipped if is_frame else skipped[worded]
    if not len(lost):
        return []
    first = grid.cell(int(lost[0]), 0)
    if not skip_empty and (is_frame or lost[0] < rows.max()):
        raise PozzolanError(f"In {grid.name}: the row at {first} gives no mix. Fill it in or remove it.")
    return [f"Rows that give no mix were left out: {len(lost):,}, the first at {first}."]


def _in_own_units(reading: Reading, family: Family, layout: Layout) -> pd.DataFrame:
    frame = reading.records.select([*layout.columns, *layout.constants]).to_pandas()
    if "study" in frame:
        frame["study"] = frame["study"].mask(frame["study"] == reading.source)
    for row in reading.tables["source_units"].to_pylist():
        name, unit = row["field"], family.field(row["field"]).unit
        if row["unit"] != unit:
            frame[name] = convert(frame[name].to_numpy(float), row["unit"], unit)
    return frame


def _as_written(column: SheetColumn, rows: np.ndarray) -> "np.ndarray | pd.Series":
    cells = TextColumn(column.sheet.grid.columns[column.position].take(rows))
    if column.name in column.sheet.family.targets:
        return numbers_in(cells, "." if cells.floats is not None else column.sheet.decimal)
    # Text that only looks like a number, such as the batch 007, stays as it is.
    is_number = cells.floats is not None and not cells.matches(r"^0\d|^\d{16}").any()
    return cells.floats if is_number else cells.text.to_pandas()


def _assumptions(readings: Readings) -> list[str]:
    alike: dict[str, list[str]] = {}
    for reading in (reading for reading in readings if reading.status is Status.assumed):
        alike.setdefault("; ".join(reading.notes), []).append(
            f"{reading.column.name!r} as {reading.settled_field}"
        )
    return [f"Read {', '.join(columns)}: {why}." for why, columns in alike.items()]
