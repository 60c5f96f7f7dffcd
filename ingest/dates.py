"""The days between two columns of dates."""

import re
from contextlib import suppress
from datetime import datetime

import numpy as np
import pyarrow as pa

from ingest.numbers import TextColumn

TIME_OF_DAY = re.compile(r"[T\s]\d+:\d.*")
SERIAL = re.compile(r"[2-6]\d{4}([.,]\d+)?")  # 1954 to 2091
UNAMBIGUOUS = ("%Y %m %d", "%d %b %Y", "%d %b %y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
IN_ORDER = {True: ("%d %m %Y", "%d %m %y"), False: ("%m %d %Y", "%m %d %y")}


def days_between(start: TextColumn, end: TextColumn, day_first: bool | None) -> dict[bool, np.ndarray]:
    """For each order of day and month that reads most of the cells; only one, if they give the same days."""
    serials = serial_days(end) - serial_days(start)
    orders = IN_ORDER if day_first is None else [day_first]
    days = {
        order: np.fmax(_day_numbers(end, order) - _day_numbers(start, order), serials) for order in orders
    }
    most = max(np.isfinite(values).sum() for values in days.values())
    best = [(order, values) for order, values in days.items() if np.isfinite(values).sum() == most]
    return dict(best[:1] if np.array_equal(best[0][1], best[-1][1], equal_nan=True) else best)


def serial_days(column: TextColumn) -> np.ndarray:
    """Dates that a spreadsheet has left as its own count of days; NaN in any other cell."""

    def day_number(text: str) -> int | None:
        return int(text[:5]) if SERIAL.fullmatch(text) else None

    return column.each_distinct(day_number, pa.float64()).to_numpy(zero_copy_only=False)


def _day_numbers(column: TextColumn, day_first: bool) -> np.ndarray:
    def day_number(text: str) -> float | None:
        plain = " ".join(re.findall(r"[A-Za-z]+|\d+", TIME_OF_DAY.sub("", text[:40])))
        for pattern in UNAMBIGUOUS + IN_ORDER[day_first]:
            with suppress(ValueError):
                return datetime.strptime(plain, pattern).toordinal()
        return None

    return column.each_distinct(day_number, pa.float64()).to_numpy(zero_copy_only=False)
