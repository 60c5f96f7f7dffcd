"""Clues to a unit that the header does not give."""

import re

from ingest.column_units import fits
from ingest.drafting.readings import Readings
from schemas.units import find_unit

SAYS_UNIT = re.compile(r"(?<![a-z])(units?|uom)(?![a-z])", re.IGNORECASE)


def unit_in_the_next_column(readings: Readings) -> None:
    """Databases export Age beside Age unit."""
    for reading in (reading for reading in readings if reading.option.unit is None):
        columns = reading.column.sheet.columns
        beside = next((c for c in columns if c.position == reading.column.position + 1), None)
        if beside is None or not SAYS_UNIT.search(beside.name):
            continue
        units = sorted({unit.name for unit in map(find_unit, beside.distinct) if unit})
        options = [o for o in reading.options if o.field.unit and all(fits(unit, o.field) for unit in units)]
        if not units or not options:
            continue
        reading.options = options
        if len(units) == 1:
            reading.amend(unit=units[0])
            reading.assume(f"in {units[0]}, as {beside.name!r} says")
        else:
            reading.ask_for_unit(
                units,
                f"is in several units, as {beside.name!r} says, so each must be written in its cell, "
                "or the rows of one chosen with `keep:`",
            )
