"""Reading every column of a sheet: by its header, then its values, then the columns around it."""

from collections.abc import Mapping

from ingest.drafting.amounts import settle_amounts
from ingest.drafting.choices import is_translatable, meaning
from ingest.drafting.clues import narrow
from ingest.drafting.clues.binders import doubt_ratios_over_one_binder
from ingest.drafting.corrections import Correction, apply_corrections
from ingest.drafting.dated import age_from_dates
from ingest.drafting.headings import Heading
from ingest.drafting.leftovers import explain_leftovers, match_loosely
from ingest.drafting.matching import options_for
from ingest.drafting.measured import keep_to_measured
from ingest.drafting.readings import ColumnReading, Option, Readings, Status
from ingest.drafting.repeats import settle_repeats
from ingest.drafting.scales import settle_units
from ingest.drafting.sheet import Sheet, SheetColumn


def draft_columns(sheet: Sheet, corrections: Mapping[str, Correction]) -> list[ColumnReading]:
    readings = [_by_header(column) for column in sheet.columns]
    _pass_over_derived(readings)
    keep_to_measured(readings)
    match_loosely(readings)
    apply_corrections(sheet, readings, corrections)
    narrow(readings)
    settle_amounts(readings)
    settle_units(readings)
    doubt_ratios_over_one_binder(readings)
    settle_repeats(readings)
    age_from_dates(readings)
    explain_leftovers(readings)
    return readings


def _by_header(column: SheetColumn) -> ColumnReading:
    options = options_for(Heading(column))
    if viable := _suited_to_cells(column, options):
        return ColumnReading(column, viable)
    reading = ColumnReading(column, status=Status.unread)
    if options and column.texts and not options[0].caveat and (column.position or options[0].field.choices):
        wanted = " or ".join(options[0].field.choices) or "numbers"
        reading.options = options
        reading.set_aside(
            Status.unsure, f"holds text such as {max(column.texts, key=len)[:30]!r}, not {wanted}"
        )
    return reading


def _suited_to_cells(column: SheetColumn, options: list[Option]) -> list[Option]:
    numbers = [option for option in options if option.field.kind == "number"]
    if options and options[0].is_canonical:  # its bad cells belong in quarantine
        has_a_choice = not options[0].field.choices or any(meaning(text, options[0]) for text in column.texts)
        return options if has_a_choice or not column.texts else []
    if not column.texts:  # it may be filled in later
        return numbers if len(numbers) == 1 and numbers[0].unit else []
    choices = [option for option in options if option.field.choices and is_translatable(column, option)]
    names = [option for option in options if option.field.kind == "text" and not option.field.choices]
    return choices or (numbers if numbers and column.is_numeric else names)


def _pass_over_derived(readings: Readings) -> None:
    """In a table that Pozzolan wrote, what it worked out must not come back as if a lab had reported it."""
    headings = [Heading(reading.column) for reading in readings]
    named = [heading.named_field for heading in headings]
    derived = [r for r, field in zip(readings, named, strict=True) if field and field.role == "derived"]
    is_ours = len(derived) > 1 or any("predicted" in heading.terms for heading in headings)
    for reading in derived:
        if is_ours or not reading.options or any(option.field in named for option in reading.options):
            reading.set_aside(Status.unread, "worked out from the other columns")
