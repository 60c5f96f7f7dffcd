"""Amounts with no unit, or in plain kg or lb: they are per cubic metre or yard if they add up to one."""

import re
from dataclasses import replace

import numpy as np

from ingest.column_units import convert
from ingest.drafting.readings import Option, Readings, Status, is_ingredient
from ingest.drafting.scales import BATCH, suggests_us_units
from ingest.drafting.shares import row_totals

LIGHTEST, HEAVIEST = 1800, 2800  # a cubic metre of concrete or mortar, in kg
LIGHTEST_CUBIC_YARD_LB = 2650
AGGREGATES = ("fine_aggregate_kg_m3", "coarse_aggregate_kg_m3")
LIKE_AN_AGGREGATE = (500, 2200)
IN_GRAMS = re.compile(r"[(\[,/_ ](g|gm|grams?)[)\]]?$")


def settle_amounts(readings: Readings) -> None:
    unstated = [reading for reading in readings if any(map(_lacks_unit, reading.options))]
    if not unstated:
        return
    # A column that is fly ash or sand weighs the same either way.
    ingredients = [r for r in readings if any(is_ingredient(option.field) for option in r.options)]
    said = {BATCH.get(r.option.unit or "", r.option.unit) for r in ingredients}
    said |= readings[0].column.sheet.title_units
    units = [unit for unit in BATCH.values() if unit in said] or list(BATCH.values())
    unit, because = _basis(readings, ingredients, units)
    if unit and any(IN_GRAMS.search(reading.column.name) for reading in unstated):
        because = "the grams of a batch are near that, though only the proportions are exact"
    for reading in unstated:
        if unit:
            reading.options = [replace(o, unit=unit) if _lacks_unit(o) else o for o in reading.options]
            if reading.is_open:
                reading.assume(f"in {unit}, as {because}")
        elif reading.is_open:
            reading.ask_for_unit(units, because)


def _lacks_unit(option: Option) -> bool:
    return option.field.unit == "kg/m³" and option.unit in (None, *BATCH)


def _basis(readings: Readings, ingredients: Readings, units: list[str]) -> tuple[str | None, str]:
    batched = any(reading.option.unit in BATCH for reading in ingredients)
    masses = {unit: _mass(ingredients, unit) for unit in units}
    full = [unit for unit, mass in masses.items() if LIGHTEST <= mass <= HEAVIEST]
    if len(units) == 1 and (full or not batched):
        return units[0], "the amounts add up to that volume" if batched else "the sheet says elsewhere"
    if full == ["lb/yd³"]:
        return "lb/yd³", "the amounts add up to a cubic yard"
    # Part of a cubic yard weighs as much as a whole cubic metre, so the recipe must be known to be whole.
    aggregates = [
        [r for r in ingredients if any(o.field.name == name for o in r.options)] for name in AGGREGATES
    ]
    if full == ["kg/m³"] and all(aggregates) and masses["kg/m³"] < LIGHTEST_CUBIC_YARD_LB:
        return "kg/m³", "the amounts add up to a cubic metre"
    if not batched and not suggests_us_units(readings) and not _may_hide_an_aggregate(readings):
        if full:
            return "kg/m³", "the amounts add up to a cubic metre"
        if not any(reading.could_be("fine_aggregate_kg_m3") for reading in ingredients):
            return "kg/m³", "nothing on the sheet is in US units"
    return (
        None,
        "is not stated per cubic metre or yard (a smaller batch must first be scaled up in the sheet)",
    )


def _mass(ingredients: Readings, unit: str) -> float:
    given = ((r.column.numbers, unit if _lacks_unit(r.option) else r.option.unit) for r in ingredients)
    parts = [convert(numbers, own, "kg/m³") for numbers, own in given if own and own not in ("%", "fraction")]
    return float(np.median(totals)) if len(totals := row_totals(parts)) else 0.0


def _may_hide_an_aggregate(readings: Readings) -> bool:
    unread = (r.column.nonzero for r in readings if r.status is Status.unread and r.column.is_numeric)
    return any(
        len(values) and LIKE_AN_AGGREGATE[0] <= np.median(values) <= LIKE_AN_AGGREGATE[1] for values in unread
    )
