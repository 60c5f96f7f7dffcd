"""From the columns' readings to the sections of a mapping."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ingest.drafting.choices import translations
from ingest.drafting.readings import ColumnReading, Option, Readings, Status, is_ingredient, is_result
from ingest.drafting.repeats import by_slot
from ingest.drafting.specimens import Specimen
from ingest.values import choice_of

Spec = dict[str, Any]  # where one field comes from, as the mapping writes it
Test = tuple[float | None, Specimen]  # an age in days and a specimen


@dataclass
class Layout:
    columns: dict[str, Spec] = field(default_factory=dict)
    constants: dict[str, Any] = field(default_factory=dict)
    results: list["Layout"] = field(default_factory=list)

    def gives(self, name: str) -> bool:
        return any(name in part.columns or name in part.constants for part in (self, *self.results))

    def specs(self) -> Iterator[Spec]:
        return (spec for part in (self, *self.results) for spec in part.columns.values())


def headers_of(spec: Spec) -> list[str]:
    return spec.get("replicates") or spec.get("sum") or [spec["column"]]


def constants_of(age_days: float | None, specimen: Specimen) -> dict[str, Any]:
    return ({} if age_days is None else {"age_days": age_days}) | specimen.as_fields()


def lay_out(readings: Readings) -> Layout:
    layout = Layout()
    tests: dict[Test, dict[str, Spec]] = defaultdict(dict)
    sizes: dict[str | None, dict[str, Spec]] = defaultdict(dict)  # by the shape that they are of
    for (name, age, specimen), group in by_slot(readings).items():
        option = next((reading.option for reading in group if reading.option.role != "sd"), group[0].option)
        layout.constants |= dict(option.constants)
        if is_result(option.field):
            tests[age, specimen][name] = spec_of(group, option)
        elif specimen.shape:
            sizes[specimen.shape][name] = spec_of(group, option)
        elif option.field.choices:
            layout.columns = _choice_specs(group[0]) | layout.columns
        else:
            layout.columns[name] = spec_of(group, option)
    _add_results(layout, tests, sizes)
    # One result needs no section of its own, unless the curator may add another.
    awaited = (
        o for reading in readings if not reading.is_open for o in reading.options if is_result(o.field)
    )
    if len(layout.results) == 1 and not any(constants_of(o.age_days, o.specimen) for o in awaited):
        only = layout.results.pop()
        layout.columns |= only.columns
        layout.constants |= only.constants
    layout.constants = {name: value for name, value in layout.constants.items() if name not in layout.columns}
    used = {name for spec in layout.specs() for name in (*headers_of(spec), spec.get("uncertainty"))}
    for reading in readings:
        if reading.is_open and reading.column.name not in used:
            reading.set_aside(Status.unread, "the headers of the results say otherwise, or the same")
    return layout


def _add_results(
    layout: Layout, tests: dict[Test, dict[str, Spec]], sizes: dict[str | None, dict[str, Spec]]
) -> None:
    if len(sizes) == 1 and not any(specimen.shape for _, specimen in tests):
        layout.constants["specimen_shape"], columns = sizes.popitem()
        layout.columns |= columns
    for (age, specimen), columns in tests.items():
        columns = columns | sizes.get(specimen.shape, {})
        constants = {name: v for name, v in constants_of(age, specimen).items() if name not in columns}
        layout.results.append(Layout(columns, constants))
    # A record gets each field from one place, so a column that some results override moves into the rest.
    for name in [name for name in layout.columns if any(result.gives(name) for result in layout.results)]:
        spec = layout.columns.pop(name)
        for result in (result for result in layout.results if not result.gives(name)):
            result.columns[name] = spec


def spec_of(group: Readings, option: Option) -> Spec:
    """The mapping's entry for the columns that give one field."""
    values = [reading for reading in group if reading.option.role != "sd"] or list(group)
    names = [reading.column.name for reading in values]
    spec: Spec = {"column": names[0]} if len(names) == 1 else {"replicates" if option.role else "sum": names}
    if option.field.kind == "number":
        # An ingredient that is missing would count as none, so its code is left to be quarantined.
        lowest = -np.inf if is_ingredient(option.field) else (option.field.bounds or (-np.inf,))[0]
        spec |= {
            "unit": option.unit,
            "uncertainty": next((reading.column.name for reading in group if reading not in values), None),
            "missing": sorted({code for r in values for code in r.column.missing_codes if code < lowest}),
        }
        for reading in values if spec["missing"] and values[0].is_open else ():
            reading.assume(f"{spec['missing'][-1]} means missing")
    spec["fill_down"] = values[0].fill_down
    return {key: value for key, value in spec.items() if value} | values[0].keys


def _choice_specs(reading: ColumnReading) -> dict[str, Spec]:
    spec = spec_of([reading], reading.option)
    specs = {reading.option.field.name: spec}
    for name, values in translations(reading.column, reading.option).items():
        given = reading.column.sheet.family.field(name)
        needed = {text: value for text, value in values.items() if choice_of(text, given) != value}
        specs[name] = (
            spec | ({"values": needed} if needed else {}) | ({"unit": given.unit} if given.unit else {})
        )
    return specs
