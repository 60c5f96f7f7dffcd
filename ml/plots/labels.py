"""Names for people, in place of the names of columns."""

from textwrap import fill

from schemas.family import Family


def label(family: Family, column: str, unit: bool = False) -> str:
    """A feature's name. The columns of an encoded text field are named `field=value`."""
    name, _, value = column.partition("=")
    field = family.by_name.get(name)
    text = name if field is None else field.title if unit else field.label
    return f"{text}: {value[:24]}" if value else text


def panel_label(family: Family, column: str) -> str:
    """With its unit, and wrapped to fit under one of many panels."""
    return fill(label(family, column, unit=True), 24)


def with_unit(text: str, family: Family, target: str) -> str:
    unit = family.field(target).unit
    return f"{text} ({unit})" if unit else text
