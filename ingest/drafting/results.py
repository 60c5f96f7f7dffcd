"""Headers of test results, which may also give an age, a specimen and a replicate."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ingest.drafting.headings import Heading
from ingest.drafting.readings import Option, is_result
from ingest.drafting.specimens import SHAPES, specimen_of
from ingest.drafting.vocabulary import thesaurus
from ingest.drafting.words import Figure, Words
from schemas.field import Field
from schemas.units import conversion

COMPRESSIVE = "compressive_strength_mpa"
REPLICATE_LETTERS = {"a", "b", "c", "i", "ii", "iii"}
SPECIMEN_SIZES_MM = (40, 50, 70, 70.6, 70.7, 75, 100, 150, 200)
STRENGTH_UNITS = ("MPa", "psi", "ksi", "kgf/cm²")
ODD_STRENGTH_CLASSES = (8, 12, 16, 21, 24, 27, 28, 32, 37, 67)
STRONGEST_IN_BENDING_MPA = 15
FORCE_UNITS = ("kN", "N", "lb", "lbf", "kip")


def result_options(heading: Heading, words: Words, groups: list[Words]) -> Iterator[Option]:
    # "Target strength" is what was aimed at; "Strength - Target" and fck are too, if their values are round.
    if "target" in words.terms[:-1] or (words.terms[-1:] == ("target",) and is_round(heading)):
        return
    terms = words.without(thesaurus().about_a_test).terms
    lettered = bool(
        REPLICATE_LETTERS.intersection(terms[-1:])
        and (groups or words.terms[1:] or words.figures or words.unit)
    )
    terms = terms[:-1] if lettered else terms
    ages, sides, numbers = _sort_figures(words)
    specimen = specimen_of(words.terms, sides)
    if specimen is None or len(ages) > 1 or len(ages) + len(numbers) > 2:
        return
    role = next((term for term in ("sd", "mean") if term in words.terms), "replicate" if lettered else "")
    caveat = "measured, not aimed at, going by its values" if "target" in words.terms else ""
    if terms:
        fields = heading.aliases.find(terms, words.is_ratio)
    elif words.figures or role or specimen.shape or words.unit in STRENGTH_UNITS:
        fields = dict.fromkeys(_implied(heading, words, groups), 0)
        caveat = "" if groups else "the header does not say what was measured"
    else:
        return
    ages = ages or list({age for group in groups for age in _sort_figures(group)[0]})
    if (ages or specimen.shape or sides) and "age_days" not in heading.aliases.family.by_name:
        return
    for field, rank in fields.items():
        option = Option(field, rank=rank, caveat=caveat, numbers=numbers, role=role)
        if is_result(field):
            yield replace(option, age_days=ages[0] if len(ages) == 1 else None, specimen=specimen)
        elif field.role == "target" and not (ages or sides):
            yield option


def can_only_be_compressive(heading: Heading) -> bool:
    """Whether a column holds measured stresses that are too high for concrete in tension or bending."""
    unit, values = heading.stated_unit, heading.column.nonzero
    if not len(values) or unit not in STRENGTH_UNITS or COMPRESSIVE not in heading.aliases.family.by_name:
        return False
    is_strong = np.median(values) * conversion(unit, "MPa")[0] > STRONGEST_IN_BENDING_MPA
    return is_strong and not is_round(heading)


def is_round(heading: Heading) -> bool:
    """Whether every value could be a class of strength."""
    values, step = heading.column.nonzero, 250 if heading.stated_unit == "psi" else 5
    return bool(((values % step == 0) | np.isin(values, ODD_STRENGTH_CLASSES)).all())


def _sort_figures(words: Words) -> tuple[list[float], Sequence[Figure], tuple[float, ...]]:
    """The ages in days, the specimen's dimensions, and the numbers that could be either age or replicate."""
    ages = [f.value * conversion(f.unit, "days")[0] for f in words.figures if f.unit and f.quantity == "time"]
    others = [figure for figure in words.figures if figure.quantity != "time"]
    has_shape = bool(SHAPES.intersection(words.terms))
    sides = [figure for figure in others if figure.unit or (has_shape and figure.value in SPECIMEN_SIZES_MM)]
    for run in (others, others[:-1], others[1:]) if sides or has_shape else ():
        if len(run) > 1 and specimen_of(words.terms, run):
            sides = run
            break
    return ages, sides, tuple(figure.value for figure in others if all(figure is not side for side in sides))


def _implied(heading: Heading, words: Words, groups: list[Words]) -> list[Field]:
    """What "28 d" or "Cube 1" holds: what its group says, else the title, else a strength or a load."""
    above = {term for group in groups for term in group.terms}
    if above & thesaurus().elsewhere:
        return []
    if above - thesaurus().about_a_test:
        return [field for field in heading.aliases.within(tuple(above)) if is_result(field)][:1]
    if heading.column.sheet.is_of_another_test:
        return []
    timed = any(figure.quantity == "time" for figure in words.figures)
    if not (timed or SHAPES.intersection(words.terms) or words.unit or groups):
        return []
    return list(heading.aliases.find(["load" if heading.stated_unit in FORCE_UNITS else "strength"]))
