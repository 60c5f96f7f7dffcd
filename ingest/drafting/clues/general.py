"""Clues that hold for any field."""

import numpy as np

from ingest.drafting.readings import Option, Readings, is_result
from ingest.drafting.scales import plausible_units
from ingest.drafting.specimens import Specimen

LONGEST_STUDY_NAME = 60
MOST_FLY_ASH_BESIDE_SAND = 650


def likely_values(readings: Readings) -> None:
    """NaOH around 12 is a molarity, and around 60 an amount."""
    for reading in readings:
        likely = [o for o in reading.options if o.field.kind == "text" or plausible_units(reading.column, o)]
        ratios = [o for o in likely if o.field.kind == "number" and not o.field.unit and not o.unit]
        likely = ratios or likely  # Ms around 1 is a modulus, not microsilica
        # An unusual amount of one ingredient is no proof that it is another.
        units = {option.field.unit for option in likely if option.field.blank == "zero"}
        likely += [o for o in reading.options if o.field.blank == "zero" and o.field.unit in units]
        reading.keep(*(option.field.name for option in likely))


def rivals(readings: Readings) -> None:
    """FA is fly ash if another column is the sand."""
    taken = {r.settled_field: r for r in readings if r.settled_field and "other_" not in r.settled_field}
    if aged := [r for r in readings if r.option.age_days is not None and is_result(r.option.field)]:
        taken.setdefault("age_days", aged[0])
    for reading in readings:
        rival = next((taken[o.field.name] for o in reading.options if o.field.name in taken), None)
        if rival is None or rival is reading or reading.could_be("added_water_kg_m3"):
            continue
        is_large = np.median([*reading.column.nonzero] or [0]) > MOST_FLY_ASH_BESIDE_SAND
        if (
            rival.settled_field == "fine_aggregate_kg_m3"
            and is_large
            and rival.column.nonzero.max(initial=0) < 1000
        ):
            continue  # it may well be a second sand
        free = [option.field.name for option in reading.options if option.field.name not in taken]
        because = f"not {rival.option.field.label.lower()}, which is in {rival.column.name!r}"
        reading.keep(*free, because=because if len(free) == 1 else "")


def diameter_of_a_cylinder(readings: Readings) -> None:
    if any(reading.could_be("specimen_shape") or reading.option.specimen.shape for reading in readings):
        return
    for reading in readings:
        if reading.could_be("specimen_size_mm") and "diameter" in reading.option.terms:
            reading.amend(specimen=Specimen("cylinder"))
            reading.assume("a diameter, so the specimens are cylinders")


def study_or_mix(readings: Readings) -> None:
    """A Group that differs in every row names the mixes, if nothing else does."""
    if any(reading.could_be("mix") for reading in readings):
        return
    for reading in readings:
        texts = reading.column.texts
        if reading.could_be("study") and reading.option.terms == {"group"} and len(set(texts)) == len(texts):
            reading.options = [Option(reading.column.sheet.family.field("mix"))]
            reading.assume("it names each row")


def study_or_citation(readings: Readings) -> None:
    has_study = any(reading.settled_field == "study" for reading in readings)
    for reading in readings:
        if reading.could_be("study") and reading.could_be("citation"):
            is_long = np.median([len(text) for text in reading.column.texts] or [0]) > LONGEST_STUDY_NAME
            reading.keep("citation" if is_long and has_study else "study")


def weak_names(readings: Readings) -> None:
    for reading in (reading for reading in readings if not reading.option.is_canonical):
        numbers = reading.column.numbers
        if reading.settled_field == "mix" and len(numbers) > 1 and (np.diff(numbers) == 1).all():
            reading.assume("it names the mixes, though it only counts the rows")
        elif reading.settled_field == "cement_type" and reading.option.terms == {"cement"}:
            reading.assume("the type of cement, as it holds text")
