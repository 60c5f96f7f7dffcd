"""What a column could be, going by its header. A sure match accounts for every word."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from ingest.column_units import fits, quantity_of
from ingest.drafting.headings import Heading, suits
from ingest.drafting.readings import CANONICAL, Option, is_ingredient, is_result
from ingest.drafting.results import COMPRESSIVE, can_only_be_compressive, result_options
from ingest.drafting.specimens import SHAPES, Specimen
from ingest.drafting.vocabulary import FORMULAS, thesaurus
from ingest.drafting.words import Words, interpretations, words_of
from schemas.units import conversion

LARGEST_SAND_MM = 5
OF_ANY_KIND = {"aggregate", "rock", "superplasticizer"}
LEAST_OF_AN_AGGREGATE = 200
MOST_WORDS_PASSED = 3
CURING_TEMPERATURE = {"curing", "temperature"}  # vague words, but clear together
# An oxide under one of these is part of that material's analysis, not of the whole binder or glass.
MATERIALS = {"cement", "clinker", "fly_ash", "fa", "slag", "metakaolin", "silica_fume", "limestone", "clay"}
MATERIALS |= {"silicate", "activator", "solution", "aggregate", "naoh"}
# "Time" or "Temperature" under one of these is not that of the curing.
OTHER_STAGES = MATERIALS | {"calcination", "fresh", "mixing", "rest"}


def options_for(heading: Heading) -> list[Option]:
    named, names = heading.named_field, heading.names
    is_named = named and named.role != "derived" and (len(names) == 1 or not is_result(named))
    if named and is_named and (not heading.unit or fits(heading.unit, named)):
        return [Option(named, heading.unit or named.unit, CANONICAL, heading.terms)]
    return next(filter(None, (_options(heading, *way) for way in _ways_to_read(heading))), [])


def loose_options(heading: Heading) -> list[Option]:
    """Matches that pass over a few words, such as a brand: as few as will do."""
    for words, groups in _ways_to_read(heading):
        for passed in _words_to_pass(heading, words):
            if options := _options_without(passed, heading, words, groups):
                return [replace(o, caveat="not every word of the header is understood") for o in options]
    return []


def _words_to_pass(heading: Heading, words: Words) -> Iterator[set[str]]:
    unknown = set(heading.aliases.unknown(words.terms))
    qualifiers = sorted(thesaurus().qualifiers.intersection(words.terms))
    for count in range(min(len(qualifiers), MOST_WORDS_PASSED) + 1):
        yield from (unknown.union(some) for some in combinations(qualifiers, count))


def _options_without(passed: set[str], heading: Heading, words: Words, groups: list[Words]) -> list[Option]:
    if words.is_ratio:  # its letters are its terms, and a sum has a part that would be lost
        passed = {term for term in passed if len(term) > 1 and "+" not in heading.names[-1]}
        passed -= thesaurus().qualifiers
    rest = words.without(passed)
    if "water" in rest.terms and passed & MATERIALS:  # the water in a solution is not the mix's
        return []
    is_habit = bool(passed) and passed <= heading.column.sheet.habits
    is_clear = len(passed) <= MOST_WORDS_PASSED and _is_distinct(heading, rest)
    if not (is_clear or (is_habit and rest.terms)) or (words.is_ratio and len(rest.terms) < 2):
        return []
    options = _options(heading, rest, groups)
    if not options and not any(figure.unit for figure in rest.figures):  # Cement 42.5, S95 slag
        options = _options(heading, replace(rest, figures=()), groups)
        options = [o for o in options if is_ingredient(o.field) or o.field.blank == "zero"]
    return [o for o in options if o.field.kind == "number" and (o.unit or is_habit or not o.field.unit)]


def _is_distinct(heading: Heading, words: Words) -> bool:
    """An unknown word may turn Strength, Temperature or CaO into something else, unless the unit or
    the values leave it nothing else to be."""
    terms, about_a_test = set(words.terms), thesaurus().about_a_test
    if terms <= {"strength", *about_a_test} and can_only_be_compressive(heading):
        return True
    if FORMULAS & terms:
        return False
    weak = thesaurus().vague | about_a_test - {"age"} | {"strength"}
    return (
        bool(terms - weak)
        or terms == CURING_TEMPERATURE
        or (words.terms, words.unit) == (("modulus",), "GPa")
    )


def _ways_to_read(heading: Heading) -> Iterator[tuple[Words, list[Words]]]:
    """A header's words and the groups above them: joined to all its groups first, then to fewer."""
    for start in range(len(heading.names)):
        groups = [words_of(group) for group in reversed(heading.names[:start])]
        for words in interpretations(" ".join(heading.names[start:])):
            yield replace(words, unit=heading.unit or words.unit), groups


def _options(heading: Heading, words: Words, groups: list[Words]) -> list[Option]:
    options: dict[str, Option] = {}
    for option in (
        *_named(heading, words),
        *_graded(heading, words),
        *result_options(heading, words, groups),
    ):
        if not _ruled_out(option, words, groups) and (placed := _with_unit(option, heading, words, groups)):
            caveat = _caveat(words) or option.caveat
            options.setdefault(option.field.name, replace(placed, terms=heading.terms, caveat=caveat))
    # Under "kg/m³", SP is an amount and not a share.
    return [option for option in options.values() if option.unit] or list(options.values())


def _named(heading: Heading, words: Words) -> Iterator[Option]:
    if words.figures or not (words.terms or words.unit):
        return
    for field, rank in heading.aliases.find(words.terms, words.is_ratio).items():
        yield Option(field, rank=rank)
    if shapes := SHAPES.intersection(words.terms):  # Cube size, Cylinder height
        for field, rank in heading.aliases.find(words.without(SHAPES).terms).items():
            if field.name.startswith("specimen"):
                yield Option(field, rank=rank, specimen=Specimen(None if field.choices else min(shapes)))


def _graded(heading: Heading, words: Words) -> Iterator[Option]:
    """Ingredients with a size, a kind, a serial number or a strength: Dune sand, SCM 2, NaOH 12 M."""
    last = words.figures[-1] if words.figures else None
    terms = words.terms
    values = heading.column.nonzero
    is_bulky = bool(len(values)) and values.min() >= LEAST_OF_AN_AGGREGATE  # 14 mm basalt, but not its fibres
    others = set(terms) - {"aggregate", *(heading.aliases.unknown(terms) if is_bulky and words.unit else ())}
    if last and last.unit and last.quantity == "length" and not others and (terms or words.unit):
        size = last.value * conversion(last.unit, "mm")[0]
        terms = ("coarse" if size > LARGEST_SAND_MM else "fine", "aggregate")
    kind = heading.aliases.unknown(terms)
    is_amount = heading.stated_unit is not None and len(kind) <= 2 and not words.is_ratio
    for field, rank in heading.aliases.find([term for term in terms if term not in kind]).items():
        if len(kind) == len(terms) or (kind and not (is_amount and OF_ANY_KIND.intersection(terms))):
            continue
        if "aggregate" in field.name and field.blank == "zero":
            is_graded = {figure.quantity for figure in words.figures} <= {None, "length"}
        else:
            numbered = [figure.value for figure in words.figures if not figure.unit] in ([1], [2], [3], [4])
            is_graded = (
                field.blank == "zero" and not FORMULAS.intersection(terms) and (numbered or bool(kind))
            )
        if is_graded and not words.is_ratio:
            yield Option(field, rank=rank, caveat=f"taking {' '.join(kind)!r} to be its kind" if kind else "")
        elif last and last.quantity == "molarity" and field.name == "naoh_solution_kg_m3":
            yield Option(field, rank=rank, constants=(("naoh_molarity_mol_l", last.value),))


def _ruled_out(option: Option, words: Words, groups: list[Words]) -> bool:
    """Whether a group header makes the column something else, as Price does to Cement."""
    above = {term for group in groups for term in group.terms}
    if is_result(option.field) and words.without(thesaurus().about_a_test).terms == ():
        return False  # "28 d" took its meaning from the groups
    if not is_result(option.field):
        above -= thesaurus().other_tests  # with no merged cells, a group seems to run on past its end
    return bool(
        above & (thesaurus().elsewhere | {"target"}) - set(words.terms)
        or (FORMULAS.intersection(words.terms) and above & MATERIALS)
        or (
            _caveat(words)
            and option.field.blank != "zero"
            and above & OTHER_STAGES
            and "curing" not in words.terms
        )
    )


def _with_unit(option: Option, heading: Heading, words: Words, groups: list[Words]) -> Option | None:
    """None if the column's unit is not one of the field's."""
    field = option.field
    if field.kind == "text":
        return None if words.unit and not field.choices else replace(option, unit=words.unit)
    unit = words.unit or heading.column.cell_unit
    if is_result(field) and unit == "days" and option.numbers:  # "Age (days)" over 7 and 28
        option, unit = replace(option, age_days=option.numbers[0], numbers=option.numbers[1:]), None
    if unit and not suits(unit, field):
        return None
    if not unit and field.unit:
        unit = next((group.unit for group in groups if group.unit and suits(group.unit, field)), None)
    return replace(option, unit="lbf" if unit == "lb" and quantity_of(field) == "force" else unit)


def _caveat(words: Words) -> str:
    if words.respelt:
        return "the header seems to be misspelt"
    terms = set(words.terms)
    is_vague = terms and terms <= thesaurus().vague and terms != CURING_TEMPERATURE and not words.is_ratio
    return "the header is vague" if is_vague else ""


def resemblances(heading: Heading) -> list[Option]:
    """Fields that the column is not sure to be, but that its header brings to mind."""
    own, aliases, unit = (
        words_of(heading.names[-1] if heading.names else ""),
        heading.aliases,
        heading.stated_unit,
    )
    terms = own.terms if own.without(thesaurus().about_a_test).terms else tuple(sorted(heading.terms))
    if not terms or (thesaurus().elsewhere | {"sd", "id", "type", "class"}).intersection(terms):
        return []
    fields = aliases.within(terms, own.is_ratio)
    if can_only_be_compressive(heading):
        fields.append(aliases.family.field(COMPRESSIVE))
    if oxides := FORMULAS.intersection(own.terms):
        analysed = [field for field in aliases.family.reported if oxides & set(field.name.split("_"))]
        fields = [] if own.is_ratio or own.figures else sorted(analysed, key=lambda f: f not in fields)
    return [
        Option(field, unit, terms=heading.terms)
        for field in dict.fromkeys([*aliases.misspelt(heading.names[-1]), *fields])
        if field.kind == "number" and (not unit or suits(unit, field))
    ]
