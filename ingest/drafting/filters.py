"""Rows that a sheet marks as no measurement of the result: simulated, void, a mean, or of another test."""

from collections.abc import Iterator
from typing import NamedTuple

from ingest.drafting.aliases import snake_case
from ingest.drafting.readings import ColumnReading, Readings, Status
from ingest.drafting.results import COMPRESSIVE
from ingest.drafting.sheet import SheetColumn, names_another_test
from ingest.drafting.words import words_of
from ingest.labels import cell_key

TRUE = {"true", "yes", "1"}
VOID = {"void", "voided", "invalid", "discarded"}
MOST_LABELS = 40


class Marks(NamedTuple):
    """The cells of one column that mark their rows."""

    reading: ColumnReading
    texts: list[str]
    meaning: str

    @property
    def are_on_every_row(self) -> bool:
        return len(self.texts) == len(self.reading.column.distinct)


def find_marks(readings: Readings) -> Iterator[Marks]:
    has_strengths = any(reading.could_be(COMPRESSIVE) for reading in readings)
    for reading in readings:
        column = reading.column
        if snake_case(column.name) == "simulated":  # an export's rows must not come back as measurements
            yield Marks(reading, [text for text in column.distinct if cell_key(text) in TRUE], "simulated")
        elif reading.status is Status.unread and not reading.corrected and column.cells.floats is None:
            found = {
                "void": [text for text in column.distinct if text.casefold() in VOID],
                "of another test": _other_tests(column) if has_strengths else [],
                "statistics of other rows": _statistics(column),
            }
            yield from (Marks(reading, texts, meaning) for meaning, texts in found.items() if texts)


def _terms(column: SheetColumn) -> dict[str, set[str]]:
    """Of each different cell, in a column of a few labels."""
    labels = column.distinct if len(column.distinct) <= MOST_LABELS else []
    return {text: set(words_of(text).terms) for text in labels}


def _other_tests(column: SheetColumn) -> list[str]:
    """Flexure beside Compression. Under Failure, such words say how a crushed specimen broke."""
    terms = _terms(column)
    others = [text for text, own in terms.items() if "compressive" not in own]
    is_mixed = len(others) < len(terms) and any(map(names_another_test, terms.values()))
    return others if is_mixed and "break" not in words_of(column.name).terms else []


def _statistics(column: SheetColumn) -> list[str]:
    """Mean and SD among the specimens' numbers. A mean with no specimens beside it is data."""
    terms = _terms(column)
    means = [text for text, own in terms.items() if own == {"mean"}]
    scatters = [text for text, own in terms.items() if own in ({"sd"}, {"cov"}, {"cv"})]
    has_specimens = any(text.isdecimal() for text in terms)
    return (means if has_specimens else []) + (scatters if means else [])
