"""A log that gives no age, but the dates of casting and testing."""

import numpy as np

from ingest.dates import days_between, serial_days
from ingest.drafting.clues.ages import COMMON_AGES
from ingest.drafting.headings import Heading
from ingest.drafting.readings import ColumnReading, Option, Readings, Status
from ingest.drafting.sheet import SheetColumn
from ingest.drafting.words import words_of

CASTING, TESTING = {"cast", "batch", "batched", "mix", "mixing", "sample"}, {"test", "break", "compressive"}


def age_from_dates(readings: Readings) -> None:
    age = readings[0].column.sheet.family.by_name.get("age_days")
    if not age or any(r.could_be("age_days") or any(o.age_days for o in r.options) for r in readings):
        return
    cast, tested = _only_dates_of(CASTING, readings), _only_dates_of(TESTING, readings)
    if not cast or not tested:
        return
    ways = days_between(cast.column.cells, tested.column.cells, None)
    usual = {order: np.isin(days, COMMON_AGES).sum() for order, days in ways.items()}
    order = max(usual, key=usual.__getitem__)
    if not (ways[order] > 0).any():
        return
    tested.options, tested.keys = [Option(age, age.unit)], {"since": cast.column.name}
    tested.assume(f"the days since {cast.column.name!r}")
    cast.set_aside(Status.unread, "the age is counted from it")
    if len(ways) > 1 and usual[order] > usual[not order]:
        tested.keys["day_first"] = order
        tested.assume(f"the {'day' if order else 'month'} comes first, as that gives the usual ages")


def _only_dates_of(event: set[str], readings: Readings) -> ColumnReading | None:
    unread = [reading for reading in readings if not (reading.is_open or reading.corrected)]
    found = [reading for reading in unread if _holds_dates_of(event, reading.column)]
    return found[0] if len(found) == 1 else None


def _holds_dates_of(event: set[str], column: SheetColumn) -> bool:
    heading = Heading(column)
    if column.is_numeric and not ("date" in heading.terms and np.isfinite(serial_days(column.cells)).any()):
        return False
    own = frozenset(term for name in heading.names[-1:] for term in words_of(name).terms)
    terms = (own - {"date", "on"}) or (heading.terms - {"date", "on"})  # a bare Date takes its group's words
    return bool(terms) and terms <= event
