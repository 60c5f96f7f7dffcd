"""Clues to the age at the test."""

from collections import defaultdict

import numpy as np

from ingest.drafting.readings import Readings, Status
from ingest.drafting.words import words_of

COMMON_AGES = (0.5, 1, 2, 3, 4, 5, 7, 14, 21, 28, 42, 56, 60, 90, 91, 120, 150, 180, 270, 360, 365)


def ages_or_replicates(readings: Readings) -> None:
    """Strength 1, 2, 3 are replicates; fc 3, 7, 28 are ages."""
    series = defaultdict(list)
    for reading in readings:
        if reading.option.numbers:
            series[reading.option.field.name, reading.option.specimen].append(reading)
    has_age_column = any(reading.settled_field == "age_days" for reading in readings)
    if not series:
        return
    columns = readings[0].column.sheet.columns
    has_several_ages = sum(words_of(c.parts[-1]).terms == ("age",) for c in columns if c.parts) > 1
    for members in series.values():
        firsts = {reading.option.numbers[0] for reading in members if reading.option.age_days is None}
        counting = firsts == set(range(1, len(firsts) + 1)) and (len(firsts) > 1 or has_age_column)
        for reading in members:
            option = reading.option
            first, *more = option.numbers
            if option.age_days is None and has_several_ages and not reading.corrected:
                reading.set_aside(Status.ambiguous, "may have an age of its own, and so not be a replicate")
            elif option.age_days is not None or (counting and not more):
                reading.amend(numbers=(), role=option.role or "replicate")
                if option.age_days is None and not has_age_column:
                    reading.assume(f"{first:g} is a replicate, not an age")
            elif first in COMMON_AGES and "age_days" in reading.column.sheet.family.by_name:
                reading.amend(age_days=first, numbers=(), role=option.role or ("replicate" if more else ""))
                reading.assume(f"{first:g} is the age in days")
            else:
                reading.set_aside(Status.unsure, f"has a {first:g} that may or may not be an age")


def vague_age(readings: Readings) -> None:
    """A column called Time or Test is the age only if it holds ages, and nothing else gives them."""
    in_headers = any(reading.option.age_days for reading in readings)
    for reading in readings:
        if not reading.could_be("age_days") or "age" in reading.option.terms or reading.corrected:
            continue
        values = reading.column.nonzero
        is_serial = len(values) > 2 and (np.diff(values) == 1).all()
        holds_ages = reading.option.unit or np.isin(values, COMMON_AGES).sum() >= 0.8 * len(values)
        if holds_ages and not is_serial and not in_headers:
            continue
        if others := [option.field.name for option in reading.options if option.field.name != "age_days"]:
            reading.keep(*others)
        else:
            reading.set_aside(Status.unsure, "may or may not be the age at the test")
