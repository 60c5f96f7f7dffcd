"""The data dictionary, from the registry. `python -m schemas.dictionary` prints the manual's page of it."""

import sys
from collections.abc import Iterable, Iterator

from schemas.families import FAMILIES
from schemas.field import Field, Role

# The columns of a family's table that are not fields.
RECORD_COLUMNS = {
    "record_id": "The source and the record together; unique in the warehouse.",
    "source": "The source that the row came from.",
    "record": "The row's number in its source. `lineage` leads from it to the cells.",
    "simulated": "True if the row was computed by a simulation and never measured.",
    "mix_group": "The same for every row of one recipe, across ages, names and sources.",
    "trainable": "False for the copies, interpolated rows and simulated rows that models leave out.",
    "flags": "What looks doubtful about the row. The table `flags` has the details.",
    "copied_targets": "The row's results that another row already gives, and that models leave out here.",
}
ROLES: dict[Role, str] = {"identity": "Names", "input": "Inputs", "target": "Targets", "derived": "Derived"}

OPENING = """\
# Data dictionary

Every column of the families' tables. The same names serve as headers in sheets, as fields in mappings and
as columns in SQL, and each ends in its unit. A value outside *possible* is quarantined; one outside *usual*
is flagged and kept. A blank is unknown, unless the table says that it is zero. Blank cement, aggregates and
activators depend on the rest of the row: see [Mixes](data-methods.md#mixes). `pozzolan add` also knows each
field by its label, by the headers listed here and by their common synonyms. Oxides by moles and atomic
fractions are read from sheets, and reach SQL as oxides by mass.

This page is generated: `python -m schemas.dictionary > docs/data-dictionary.md`.
"""


def describe(field: Field) -> dict[str, str]:
    """One field, as text for people."""
    return {
        "column": field.name,
        "label": field.label,
        "unit": field.unit,
        "role": field.role,
        "meaning": field.description,
        "possible": ", ".join(field.choices) or _span(field.bounds),
        "usual": _span(field.usual),
        "blank means": field.blank,
    }


def _span(ends: tuple[float, float] | None) -> str:
    return f"{ends[0]:g} to {ends[1]:g}" if ends else ""


def _table(header: list[str], rows: Iterable[Iterable[str]]) -> Iterator[str]:
    for cells in (header, ["---"] * len(header), *rows):
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _row(by_family: dict[str, Field]) -> list[str]:
    """One field, whose aliases may differ between the families that have it."""
    field, *_ = by_family.values()
    meaning = f"{field.label}. {field.description}" + " Blank is zero." * (field.blank == "zero")
    where = "all" if len(by_family) == len(FAMILIES) else ", ".join(by_family)
    row = [f"`{field.name}`", field.unit, meaning, where]
    if field.role == "derived":
        return row
    text = describe(field)
    aliases = dict.fromkeys(alias for own in by_family.values() for alias in own.aliases)
    return [*row, text["possible"], text["usual"], ", ".join(aliases)]


def page() -> str:
    lines = [OPENING, "## In every table", ""]
    lines += _table(["column", "meaning"], ([f"`{name}`", text] for name, text in RECORD_COLUMNS.items()))
    for role, title in ROLES.items():
        fields: dict[str, dict[str, Field]] = {}
        for family in FAMILIES.values():
            for field in family.with_role(role):
                fields.setdefault(field.name, {})[family.name] = field
        header = ["column", "unit", "meaning", "families"]
        if role != "derived":
            header += ["possible", "usual", "other headers"]
        lines += ["", f"## {title}", "", *_table(header, map(_row, fields.values()))]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(page().encode("utf-8"))
