"""Drafting the mapping of a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from ingest.drafting.columns import draft_columns
from ingest.drafting.corrections import Correction
from ingest.drafting.fill_down import mark_fill_down
from ingest.drafting.filters import find_marks
from ingest.drafting.layout import Layout, lay_out
from ingest.drafting.readings import ColumnReading, Status
from ingest.drafting.sheet import Sheet
from ingest.drafting.tables import find_tables
from ingest.drafting.words import words_of
from ingest.drafting.writing import Offer, offer_for, write_mapping
from ingest.grid import Grid, sheet_named
from ingest.readers import load_grids
from schemas.errors import PozzolanError
from schemas.family import Family

ROLES = {"sd": "its standard deviation", "replicate": "a replicate"}


@dataclass(frozen=True)
class Draft:
    top: dict[str, Any]  # the mapping's opening lines
    layout: Layout
    readings: list[ColumnReading]
    notes: list[str] = field(default_factory=list)  # about the sheet as a whole

    @classmethod
    def of(cls, sheet: Sheet, readings: list[ColumnReading]) -> "Draft":
        mark_fill_down(readings)
        return cls({"family": sheet.family.name, "file": sheet.grid.file}, lay_out(readings), readings)

    @property
    def text(self) -> str:
        """The mapping, as commented YAML."""
        return write_mapping(self.top, self.layout, self.readings, self._offers(), self.notes)

    @property
    def questions(self) -> list[str]:
        """What must be settled before the source can be read."""
        questions = [offer.message for offer in self._offers() if offer.reading.status is Status.ambiguous]
        if questions or any(r.is_open and r.option.field.kind == "number" for r in self.readings):
            return questions
        return [
            f"No column of numbers was read as a field of {self.top['family']}. If that is the right family, "
            "map the columns under `columns:`, in lines that read `field: header`."
        ]

    @property
    def doubts(self) -> list[str]:
        """For each column that was left out though it resembles a field, how to have it read."""
        return [offer.message for offer in self._offers() if offer.reading.status is Status.unsure]

    @property
    def choices(self) -> dict[str, list[tuple[str, str | None]]]:
        """The fields and units that each doubtful column could be."""
        doubted = (offer.reading for offer in self._offers())
        return {
            r.column.name: [
                (o.field.name, o.unit if o.unit and o.field.kind == "number" else None) for o in r.options
            ]
            for r in doubted
        }

    @property
    def columns(self) -> pd.DataFrame:
        """How each column was read."""
        lines = {offer.reading: offer.lines for offer in self._offers()}
        return pd.DataFrame([_row(reading) | {"lines": lines.get(reading, [])} for reading in self.readings])

    def _offers(self) -> list[Offer]:
        doubted = (r for r in self.readings if r.status in (Status.ambiguous, Status.unsure))
        return [offer_for(reading, self.readings, self.layout) for reading in doubted]


def _row(reading: ColumnReading) -> dict[str, Any]:
    option = reading.option if reading.is_open else None
    notes = [ROLES.get(option.role) if option else None, *reading.notes]
    return {
        "column": reading.column.name,
        "example": next(iter(reading.column.texts), "")[:24],
        "status": str(reading.status),
        "field": option and option.field.name,
        "unit": (option.unit or None) if option and option.field.kind == "number" else None,
        "age_days": option and option.age_days,
        "note": "; ".join(dict.fromkeys(filter(None, notes))),
    }


def draft_file(
    path: Path,
    family: Family,
    corrections: Mapping[str, Correction] | None = None,
    constants: Mapping[str, object] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Draft:
    grids = load_grids(path, encoding)
    table, *others = find_tables(grids if sheet is None else [sheet_named(grids, sheet)], family)
    if not any(column.texts for column in table.columns):
        raise PozzolanError(f"{table.grid.name} has no rows under a header. Fill some in, and add it then.")
    draft = Draft.of(table, draft_columns(table, corrections or {}))
    if len(grids) > 1:
        _choose_sheets(draft, table, others, grids)
    if encoding:
        draft.top["encoding"] = encoding
    if guess := table.grid.guessed_encoding:
        draft.notes.append(
            f"The text is taken to be in {guess}. If letters look wrong, give --encoding or set `encoding:`, "
            "such as cp1250, cp1251, shift_jis or mac_roman."
        )
    if table.grid.transposed:
        draft.top["samples"] = "columns"
    for name, value in (constants or {}).items():
        draft.layout.constants[family.field(name).name] = str(value)
    _heed_marks(draft)
    _age_from_titles(draft, table)
    draft.notes.extend([] if draft.questions else _what_is_missing(draft.layout, family))
    return draft


def _choose_sheets(draft: Draft, table: Sheet, others: list[Sheet], grids: Sequence[Grid]) -> None:
    """Sheets with the same headers, and of the same test, are parts of one table."""

    def headers(sheet: Sheet) -> tuple[bool, bool, set[tuple[str, ...]]]:
        return sheet.grid.transposed, sheet.is_of_another_test, {column.parts for column in sheet.columns}

    alike = {sheet.grid.sheet for sheet in (table, *others) if headers(sheet) == headers(table)}
    names = [grid.sheet for grid in grids if grid.sheet in alike]
    draft.top["sheet"] = names if len(names) > 1 else names[0]
    if len(names) > 1:
        draft.notes.append(
            f"The sheets {', '.join(map(repr, names))} have the same headers, and are all read."
        )
    if left := [repr(sheet.grid.sheet) for sheet in others if sheet.grid.sheet not in alike]:
        draft.notes.append(f"The tables on {', '.join(left)} are not read. Add each with --sheet and --name.")


def _heed_marks(draft: Draft) -> None:
    for marks in find_marks(draft.readings):
        name = marks.reading.column.name
        marks.reading.set_aside(Status.unread, f"says which rows are {marks.meaning}")
        if marks.texts and marks.meaning == "simulated" and marks.are_on_every_row:
            draft.top["simulated"] = True
            draft.notes.append("Every row is marked as simulated, and so is the source.")
        elif marks.texts:
            draft.top.setdefault("keep", []).append({"column": name, "is_not": marks.texts})
            draft.notes.append(f"The rows that {name!r} marks as {marks.meaning} are left out.")


def _age_from_titles(draft: Draft, table: Sheet) -> None:
    """Sheets called "7 days" and "28 days", or a title such as "28-day strengths"."""
    if "age_days" not in table.family.by_name or draft.layout.gives("age_days") or draft.questions:
        return
    sheets = draft.top.get("sheet", table.grid.sheet)
    names = [words_of(name or "") for name in (sheets if isinstance(sheets, list) else [sheets])]
    ages = {
        (f.value, f.unit)
        for words in table.title_words
        if "strength" in words.terms
        for f in words.figures
        if f.quantity == "time"
    }
    if all([figure.unit for figure in name.figures] == ["days"] and not name.terms for name in names):
        draft.layout.columns["age_days"] = {"column": "sheet name", "unit": "days"}
        draft.notes.append("The age is taken from the name of the sheet.")
    elif len(ages) == 1:
        draft.layout.constants["age_days"] = "{:g} {}".format(*ages.pop())
        draft.notes.append("The age is taken from the title.")


def _what_is_missing(layout: Layout, family: Family) -> list[str]:
    if not any(map(layout.gives, (*family.targets, "break_load_kn"))):
        return [f"No column was read as {' or '.join(family.targets)}, so these rows cannot train a model."]
    examples = {"age_days": "28", "form": "fibre"}
    if layout.gives("break_load_kn") and not layout.gives("compressive_strength_mpa"):
        examples |= {"specimen_shape": "cube", "specimen_size_mm": "150"}
    return [
        f"No column gives {name}. If all rows share one, write it under `constants:`, like `{name}: {value}`."
        for name, value in examples.items()
        if name in family.by_name and not layout.gives(name)
    ]
