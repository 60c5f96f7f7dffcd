"""Rows that a sheet itself marks as no measurement of the result: simulated, void, or of another test."""

from collections.abc import Iterator
from typing import NamedTuple

from ingest.drafting.aliases import snake_case
from ingest.drafting.readings import ColumnReading, Readings, Status
from ingest.drafting.results import COMPRESSIVE
from ingest.drafting.sheet import names_another_test
from ingest.drafting.words import words_of
from ingest.labels import cell_key

TRUE = {"true", "yes", "1"}
VOID = {"void", "voided", "invalid", "discarded"}
MOST_TESTS = 20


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
        elif reading.status is Status.unread and not reading.corrected and not column.is_numeric:
            texts = column.distinct
            if void := [text for text in texts if text.casefold() in VOID]:
                yield Marks(reading, void, "void")
            elif has_strengths and _names_tests(column.name, texts):
                others = [text for text in texts if "compressive" not in words_of(text).terms]
                yield Marks(reading, others, "of another test")


def _names_tests(header: str, texts: list[str]) -> bool:
    """Compression beside Flexure. Under Failure, such words say how a crushed specimen broke."""
    if len(texts) > MOST_TESTS or "break" in words_of(header).terms:
        return False
    terms = [set(words_of(text).terms) for text in texts]
    return any("compressive" in own for own in terms) and any(map(names_another_test, terms))
