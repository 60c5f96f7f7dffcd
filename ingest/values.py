"""Reading one field from a block: its values, the cells behind them, and the cells at fault."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from ingest.block import Block
from ingest.cells import WORDS, Cell, parse_cell, tidy
from ingest.column_units import ColumnUnit, column_unit, convert, fits, quantity_of
from ingest.dates import days_between
from ingest.labels import name_key
from ingest.mapping import Column
from ingest.mapping_file import Place
from ingest.numbers import PLAIN, TextColumn, mask, split_plain, sum_of, values_of
from schemas.errors import PozzolanError
from schemas.field import Field
from schemas.units import UNITS

ROUNDING = 1e-9  # a value on a bound stays on it through a change of unit
LARGEST_DETECTION_LIMIT = 1.0


@dataclass(frozen=True)
class Fault:
    rule: str
    remedy: str


# A sheet that works strengths out from loads shows 0 for a specimen that was never crushed.
UNTESTED_REPLICATE = Fault(
    "zero among replicates",
    "It would drag the mean down. Leave the cell blank, or list 0 under the column's `missing:`.",
)


@dataclass(frozen=True)
class Cells:
    """One mapped column. Arrays run over the rows that records are made from."""

    block: Block
    name: str
    text: pa.Array
    rows: np.ndarray  # in the block's grid
    faults: dict[Fault, np.ndarray]  # masks
    unit: ColumnUnit | None = None
    bare: np.ndarray | None = None  # the numbers that were written without a unit
    qualifiers: pa.Array | None = None
    uncertainties: np.ndarray | None = None


@dataclass(frozen=True)
class Values:
    field: Field
    data: np.ndarray | pa.Array
    unit: str
    place: Place
    cells: tuple[Cells, ...] = ()
    qualifier: str | None = None  # of all its cells
    constant: str | None = None


def read_values(block: Block, field: Field, spec: Column, place: Place) -> Values:
    if field.kind == "text":
        return _text_values(block, field, spec, place)
    if spec.since:
        return _days_since(block, field, spec, place)
    columns = [_number_cells(block, name, field, spec, place) for name in spec.headers]
    unit = columns[0][1] if field.unit else ""
    parts = [convert(values, own_unit, unit) for values, own_unit, _ in columns]
    cells = [cells for _, _, cells in columns]
    data, qualifier = parts[0], None
    if spec.sum:
        data, qualifier = sum_of(parts), "summed"
        cells[0].faults.update(bound_faults(data, unit, field))
    elif spec.replicates:
        (data, deviation), qualifier = _mean_and_deviation(parts), "replicate"
        cells = [_with_uncertainty(column, deviation) for column in cells]
        if quantity_of(field) in ("stress", "force"):
            for column, values in zip(cells, parts, strict=True):
                column.faults[UNTESTED_REPLICATE] = (values == 0) & (data > 0)
    if spec.uncertainty:
        cells = [_with_uncertainty(column, block.numbers(spec.uncertainty)) for column in cells]
    return Values(field, data, unit, place, tuple(cells), qualifier)


def _mean_and_deviation(parts: list[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    counts = (~np.isnan(parts)).sum(axis=0)
    mean = sum_of(parts) / np.maximum(counts, 1)
    squares = np.nansum((np.array(parts) - mean) ** 2, axis=0)
    return mean, np.where(counts > 1, np.sqrt(squares / np.maximum(counts - 1, 1)), np.nan)


def bound_faults(values: np.ndarray, unit: str, field: Field) -> dict[Fault, np.ndarray]:
    if field.bounds is None:
        return {}
    lowest, highest = convert(np.array(field.bounds, dtype=float), field.unit, unit)
    slack = ROUNDING * (highest - lowest)
    outside = (values < lowest - (slack if lowest else 0)) | (values > highest + slack)
    if not outside.any():
        return {}
    remedy = (
        f"{field.label} must be from {lowest:g} to {highest:g} {unit}".rstrip()
        + ". Correct the cell or the column's `unit:`, or list the value under `missing:` if it is a code."
    )
    return {Fault("impossible value", remedy): outside}


def choice_of(text: str, field: Field) -> str | None:
    """The field's own spelling of a choice, whatever the case or number."""
    spelt = name_key(text).rstrip(".").replace("fiber", "fibre")
    return next((choice for choice in field.choices if spelt in (choice, f"{choice}s")), None)


def _with_uncertainty(cells: Cells, given: np.ndarray) -> Cells:
    own = cells.uncertainties
    return replace(cells, uncertainties=given if own is None else np.where(np.isnan(given), own, given))


class _Recoder:
    """What the mapping says to do with a cell's text before it is read."""

    def __init__(self, block: Block, spec: Column) -> None:
        self.spec = spec
        self.table = dict.fromkeys(map(self._key, block.table.missing + spec.missing), "")
        self.table |= {self._key(text): value for text, value in spec.values.items()}

    @staticmethod
    def _key(text: str) -> str:
        """-1, -1.0 and -1,0 are one code."""
        number = tidy(text).replace(",", ".")
        return f"{float(number):.15g}" if re.match(PLAIN, number) else name_key(text)

    def __call__(self, text: str) -> str:
        if self.spec.after:
            text = text.partition(self.spec.after)[2]
        if self.spec.before:
            text = text.partition(self.spec.before)[0]
        return self.table.get(self._key(text), text.strip()) if self.table else text.strip()


def _text_values(block: Block, field: Field, spec: Column, place: Place) -> Values:
    name, recode = spec.headers[0], _Recoder(block, spec)
    column, starts = block.column(name), sorted(spec.runs_from)

    def read(text: str) -> str | None:
        text = " ".join(unicodedata.normalize("NFC", recode(text)).split())  # macOS stores accents apart
        if not text.strip("-–—") or (
            field.choices and name_key(text) in WORDS and not choice_of(text, field)
        ):
            return None
        if starts and re.match(PLAIN, text):
            text = str(starts[max(bisect_right(starts, float(text)) - 1, 0)])
        return spec.prefix + (choice_of(text, field) or text if field.choices else text)

    as_written = not (field.choices or recode.table or spec.after or spec.before or spec.prefix or starts)
    tidy_already = as_written and not column.matches(r"^[-–—]+$|\s\s|[^\S ]|\xa0|\pM").any()
    data = column.text if tidy_already else column.each_distinct(read, pa.string())
    faults = {}
    if field.choices:
        unknown = mask(TextColumn(data).each_distinct(lambda text: text not in field.choices, pa.bool_()))
        remedy = f"Use {', '.join(field.choices)}, or translate it under `values:` in the mapping."
        faults = {Fault("unknown choice", remedy): unknown}
    return Values(field, data, "", place, (Cells(block, name, column.text, block.origin_rows(name), faults),))


def _days_since(block: Block, field: Field, spec: Column, place: Place) -> Values:
    names = (str(spec.since), spec.headers[0])
    start, end = map(block.column, names)
    days, *others = days_between(start, end, spec.day_first).values()
    if others:
        raise PozzolanError(
            f"The dates under {names[0]!r} and {names[1]!r} can be read two ways. In {place}, add "
            "`day_first: true` if 3/4 is the third of April, or `day_first: false`."
        )
    unread = Fault("not a date", f"Write {names[0]!r} and {names[1]!r} as whole dates, such as 2024-03-28.")
    faults = bound_faults(days, field.unit, field) | {unread: np.isnan(days) & end.matches(r"\d")}
    cells = (
        Cells(block, names[0], start.text, block.origin_rows(names[0]), {}),
        Cells(block, names[1], end.text, block.origin_rows(names[1]), faults),
    )
    return Values(field, days, field.unit, place, cells, "dates")


def _number_cells(
    block: Block, name: str, field: Field, spec: Column, place: Place
) -> tuple[np.ndarray, str, Cells]:
    column, recode = block.column(name), _Recoder(block, spec)
    unit, decimal = column_unit(block, name, spec, field, place), block.decimal(name)
    parsed = split_plain(column, decimal, reserved=recode.table, stored=block.has_stored_numbers(name))
    read = [_read_cell(recode(text), text, decimal, field, unit.name) for text in parsed.texts]
    good = [cell if isinstance(cell, Cell) else Cell() for cell in read]
    values = values_of(parsed, good)
    if spec.reciprocal:
        with np.errstate(divide="ignore"):
            values = 1 / values
    cells = Cells(
        block,
        name,
        column.text,
        block.origin_rows(name),
        bound_faults(values, unit.name, field),
        unit,
        values,
    )
    if read:
        codes = np.full(len(block), len(read))  # plain cells point past the end
        codes[parsed.rows] = parsed.codes
        for fault in dict.fromkeys(cell for cell in read if isinstance(cell, Fault)):
            cells.faults[fault] = np.array([*(cell == fault for cell in read), False])[codes]
        cells = replace(
            cells,
            bare=values[np.array([*(cell.unit is None for cell in good), True])[codes]],
            qualifiers=pa.array([*(cell.qualifier for cell in good), None], pa.string()).take(codes),
            uncertainties=np.array([*(cell.uncertainty for cell in good), None], dtype=float)[codes],
        )
    return values, unit.name, cells


def _read_cell(text: str, original: str, decimal: str, field: Field, unit: str) -> Cell | Fault:
    """The cell in the column's unit, with what its qualifier means for this field."""
    own_unit = "" if field.unit in UNITS else field.unit  # a lab's own, which parse_cell does not know
    cell = parse_cell(text.removesuffix(own_unit), decimal) if text else Cell(qualifier="missing")
    translate = "Correct the cell, or say what it means under `values:` or `missing:` in the mapping."
    if cell is None:
        return Fault("not a number", translate)
    if (
        cell.value
        and cell.uncertainty
        and re.search(r"(±|\+/?-)[^%]*%$", text)
        and cell.unit == "%"
        and not fits("%", field)
    ):
        cell = replace(cell, unit=None, uncertainty=cell.value * cell.uncertainty / 100)  # 45 ± 5%
    if cell.unit and not fits(cell.unit, field):
        return Fault("wrong unit", f"{field.name} cannot be in {cell.unit}. {translate}")
    if cell.qualifier == "less than" and _is_detection_limit(cell, field, unit):
        return Cell(0.0, qualifier="below detection")
    if cell.qualifier in ("less than", "greater than", "unknown"):
        if field.blank == "zero":
            return Fault("amount not known", f"Left blank, it would count as none. {translate}")
        return Cell(qualifier=cell.qualifier)
    if text and text != original and not cell.qualifier:
        cell = replace(cell, qualifier="translated")
    if cell.value is None or cell.unit in (None, unit):
        return cell
    value, upper = convert(np.array([cell.value, cell.value + (cell.uncertainty or 0)]), str(cell.unit), unit)
    return replace(cell, value=value, uncertainty=None if cell.uncertainty is None else upper - value)


def _is_detection_limit(cell: Cell, field: Field, unit: str) -> bool:
    """<0.01 % is a trace. <25 mm of slump, or a w/b of <0.4, is only a bound on something unknown."""
    measured = (
        field.blank == "zero"
        or field.role == "target"
        or (field.unit and quantity_of(field) in ("share", None))
    )
    limit = convert(np.array(cell.value), cell.unit or unit, field.unit)
    return bool(measured and 0 <= limit <= LARGEST_DETECTION_LIMIT)
