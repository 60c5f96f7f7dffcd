"""Setting aside columns that are headed like a result, but were specified or come from another test."""

from ingest.drafting.headings import Heading
from ingest.drafting.readings import ColumnReading, Readings, Status
from ingest.drafting.results import COMPRESSIVE, can_only_be_compressive, is_round
from ingest.drafting.words import words_of

FEWEST_TO_LOOK_SPECIFIED = 4


def keep_to_measured(readings: Readings) -> None:
    _doubt_specified(readings)
    _doubt_under_another_title(readings)
    _carry_on_series(readings)


def _strengths(readings: Readings) -> list[ColumnReading]:
    return [r for r in readings if r.could_be(COMPRESSIVE) and not r.option.is_canonical]


def _doubt_specified(readings: Readings) -> None:
    """In a plant's log, f'c is the strength that was ordered. Unlike measured values, it is round."""
    strengths = [r for r in _strengths(readings) if len(r.column.nonzero) and r.option.role != "sd"]
    measured = [r for r in strengths if can_only_be_compressive(Heading(r.column))]
    for reading in strengths:
        option = reading.option
        if option.role or option.numbers or not is_round(Heading(reading.column)):
            continue
        same_test = (r for r in measured if option.age_days in (None, r.option.age_days))
        if rival := next(
            (r for r in same_test if option.specimen.shape in (None, r.option.specimen.shape)), None
        ):
            reading.set_aside(
                Status.unsure,
                f"is all round numbers, unlike {rival.column.name!r}, so may be the specified strength",
            )
        elif len(reading.column.nonzero) >= FEWEST_TO_LOOK_SPECIFIED:
            reading.assume("measured, though it is all round numbers, as a specified strength is")


def _doubt_under_another_title(readings: Readings) -> None:
    for reading in _strengths(readings):
        is_clear = "compressive" in reading.option.terms or can_only_be_compressive(Heading(reading.column))
        if reading.column.sheet.is_of_another_test and not is_clear:
            reading.set_aside(Status.unsure, "may not be compressive, going by the sheet's title")


def _carry_on_series(readings: Readings) -> None:
    """A bare "28 d" goes on from the column before it, which may be of another property."""
    targets = [reading for reading in readings if reading.is_open and reading.option.field.role == "target"]
    explicit = {reading.option.field.name for reading in targets if not reading.option.caveat}
    for before, reading in zip(readings, readings[1:], strict=False):
        if reading not in targets or not reading.option.caveat or reading.option.role == "sd":
            continue
        name = reading.option.field.name
        timed = any(f.quantity == "time" for part in before.column.parts for f in words_of(part).figures)
        is_series = before.could_be(name) or can_only_be_compressive(Heading(reading.column))
        if (name in explicit and not before.could_be(name)) or (timed and not is_series):
            reading.set_aside(Status.unsure, "does not say what was measured")
