"""Telling apart the fields that share a name, from a column's values and the rest of the sheet."""

from ingest.drafting.clues import activators, ages, analyses, binders, general, units
from ingest.drafting.readings import Readings, Status

# Each sees what those before it have settled.
CLUES = (
    units.unit_in_the_next_column,
    analyses.atoms,
    analyses.moles,
    ages.ages_or_replicates,
    binders.amounts_or_shares,
    general.likely_values,
    ages.vague_age,
    binders.binder_or_sand,
    binders.all_or_other_scm,
    general.diameter_of_a_cylinder,
    general.study_or_mix,
    general.study_or_citation,
    general.weak_names,
    binders.sand_in_percent,
    binders.much_limestone,
    analyses.binder_na2o_or_dosage,
    analyses.kaolinite_basis,
    general.rivals,
    activators.curing_time,
    activators.curing_temperature,
    general.rivals,
    activators.whose_modulus,
    activators.which_water,
)


def narrow(readings: Readings) -> None:
    """Leave each column with one option, or else say that it is ambiguous."""
    for clue in CLUES:
        clue([reading for reading in readings if reading.is_open])
    for reading in (reading for reading in readings if reading.is_open):
        if len(reading.options) == 1:
            if reading.option.caveat:
                reading.assume(reading.option.caveat)
        elif len(reading.column.nonzero) or reading.option.field.blank != "zero":
            titles = dict.fromkeys(option.field.title for option in reading.options)
            reading.set_aside(Status.ambiguous, f"could be {' or '.join(titles)}")
        else:
            reading.set_aside(Status.unread, "holds only zeros")
