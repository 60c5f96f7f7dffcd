"""Which unit a column is in: from its header, its neighbours and its values."""

from dataclasses import replace

import numpy as np

from ingest.column_units import convert, quantity_of
from ingest.drafting.readings import ColumnReading, Option, Readings, Status, is_result
from ingest.drafting.shares import settle_shares
from ingest.drafting.sheet import SheetColumn
from schemas.field import Field
from schemas.units import BY_VOLUME, US_CUSTOMARY

# The units that labs use without saying so, by the field's own.
UNSTATED = {
    "": ("", "%"),
    "%": ("%", "fraction"),
    "fraction": ("fraction", "%"),
    "kg/m³": ("kg/m³", "lb/yd³"),
    "g/cm³": ("g/cm³", "kg/m³"),
    "MPa": ("MPa", "psi", "ksi", "kPa", "kgf/cm²", "GPa"),
    "GPa": ("GPa", "MPa", "ksi", "psi"),
    "kN": ("kN", "lbf", "N"),
    "°C": ("°C", "°F", "K"),
    "days": ("days", "hours"),
    "mm": ("mm", "in", "cm"),
    "m²/g": ("m²/g", "m²/kg"),
}
BATCH = {"kg": "kg/m³", "lb": "lb/yd³"}
TELLTALE_DAYS = (7, 14, 28, 56, 90, 91)
SMALL_PERCENTAGE = 5
TALLEST_SLUMP_CM = 30


def is_possible(column: SheetColumn, field: Field, unit: str) -> bool:
    values = convert(column.nonzero, unit, field.unit)
    lowest, highest = field.bounds or (-np.inf, np.inf)
    return bool(((values >= lowest) & (values <= highest * 1.001)).sum() >= 0.5 * len(values))


def plausible_units(column: SheetColumn, option: Option) -> list[str]:
    """The option's unit, or if it has none the usual ones, if the values are typical of the field in them."""
    field = option.field
    units = [BATCH.get(option.unit, option.unit)] if option.unit else UNSTATED.get(field.unit, (field.unit,))
    if not len(column.nonzero):
        return list(units)
    lowest, highest = field.typical or field.usual or (-np.inf, np.inf)
    middle = np.median(column.nonzero, keepdims=True)
    return [
        u
        for u in units
        if lowest <= convert(middle, u, field.unit) <= highest and is_possible(column, field, u)
    ]


def suggests_us_units(readings: Readings) -> bool:
    """Whether the sheet names a US unit anywhere, or has a column that reads as one."""
    units = {option.unit for reading in readings for option in reading.options}
    units |= readings[0].column.sheet.stated_units
    for reading in readings:
        if reading.options and reading.option.field.unit == "MPa" and len(reading.column.nonzero):
            units |= {"psi"}.intersection(plausible_units(reading.column, reading.option))
    return bool(units & {*US_CUSTOMARY, "lb"})


def settle_units(readings: Readings) -> None:
    numbers = [r for r in readings if r.settled_field and r.option.field.kind == "number"]
    settled = settle_shares(numbers)
    for reading in sorted(numbers, key=lambda reading: reading.option.unit is None):
        if not reading.is_open or reading in settled or reading.option.role == "sd":
            continue
        if reading.option.unit is None:
            _infer(reading, numbers)
        elif reading.option.is_canonical:
            continue
        elif reading.option.unit in BY_VOLUME and "water" not in reading.option.field.name:
            _set_volume_aside(reading, numbers)
        else:
            _check_stated(reading)


def _set_volume_aside(reading: ColumnReading, readings: Readings) -> None:
    by_mass = (r.option.field.label for r in readings if r.is_open and r.option.unit not in BY_VOLUME)
    if reading.option.field.label.split()[0] in {label.split()[0] for label in by_mass}:
        reading.set_aside(Status.unread, "another column gives it by mass")
    elif reading.option.field.name.startswith("superplasticizer"):  # left out, it would count as none
        reading.assume("a volume, taken to be as dense as water; its true mass is a little more")
    else:
        reading.set_aside(
            Status.unsure, "is a volume, which can only be read as if it were as dense as water"
        )


def _check_stated(reading: ColumnReading) -> None:
    option, column, unit = reading.option, reading.column, reading.option.unit or ""
    if plausible_units(column, option):
        return
    others = plausible_units(column, replace(option, unit=None))
    values = f"values around {np.median(column.nonzero):,.5g} {unit}".rstrip()
    # An odd amount may be another ingredient, as 1,100 kg of limestone is aggregate.
    if others or option.field.blank == "zero" or not is_possible(column, option.field, unit):
        reading.ask_for_unit([*others, unit], f"has {values}, unlikely for {option.field.label.lower()}")
    elif option.caveat and option.field.role != "target":  # the header alone was weak evidence
        reading.set_aside(Status.unsure, f"has {values}, unlikely for {option.field.label.lower()}")
    else:
        reading.assume(f"{values} are unusual")


def _infer(reading: ColumnReading, readings: Readings) -> None:
    column, field = reading.column, reading.option.field
    units = plausible_units(column, reading.option)
    beside = {r.option.unit for r in readings if r.settled_field == field.name and r.option.unit}
    if is_result(field) and not beside:
        beside = set(units) & column.sheet.title_units
    if len(beside) == 1 and beside <= set(units):
        reading.amend(unit=min(beside))
        reading.assume(f"in {min(beside)}, like the rest of the sheet")
        return
    units = _likeliest(units, reading, suggests_us_units(readings))
    if units == [field.unit] or (len(units) == 1 and not _must_be_stated(reading)):
        reading.amend(unit=units[0])
        if units[0] and field.unit in UNSTATED:
            reading.assume(f"in {units[0]}, going by its values")
    elif units:
        choices = [*units, field.unit] if len(units) == 1 else units
        reading.ask_for_unit(choices, f"states no unit, and could be in {' or '.join(choices)}")
    else:
        values = f"values around {np.median(column.nonzero):,.5g}"
        reading.ask_for_unit([field.unit], f"has {values}, unlikely for {field.label.lower()}")
        if field.blank != "zero" and field.name not in (
            *column.sheet.family.main_inputs,
            *column.sheet.family.targets,
        ):
            reading.status = Status.unsure  # most likely something else, and the rows are of use without it


def _must_be_stated(reading: ColumnReading) -> bool:
    """Where a wrong guess would cost most, or look least wrong."""
    field = reading.option.field
    may_be_small = field.unit == "%" and (field.typical or (0,))[0] < SMALL_PERCENTAGE
    return quantity_of(field) == "stress" or (may_be_small and "/" not in reading.column.name)


def _likeliest(units: list[str], reading: ColumnReading, in_us: bool) -> list[str]:
    own, values = reading.option.field.unit, reading.column.nonzero
    if own not in units:
        return [unit for unit in units if not (in_us and unit == "cm")]
    if not len(values):
        return [own]
    if own == "days":
        return [own] if np.isin(values, TELLTALE_DAYS).any() else units
    if own == "mm" and reading.option.field.role == "target" and values.max() <= TALLEST_SLUMP_CM:
        return units
    if own in ("%", "fraction"):
        return ["%"] if values.max() > 1 and "%" in units else units
    return [unit for unit in units if unit == own or (in_us and unit in US_CUSTOMARY)]
