"""A mapping and its files in; records, lineage and quarantine out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ingest.block import Block
from ingest.column_units import convert, quantity_of
from ingest.fields import check_fields, read_columns, read_constants, uses_of
from ingest.finding import find_blocks
from ingest.grid import Grid
from ingest.joins import Companion
from ingest.labels import key
from ingest.limits import check_limit
from ingest.lineage import Layout, lineage_tables, quarantine_tables
from ingest.mapping import Mapping, load_mapping
from ingest.mapping_file import Place, file_inside
from ingest.readers import load_grids
from ingest.values import Cells, Fault, Values
from schemas.checksums import file_sha256
from schemas.errors import PozzolanError
from schemas.family import Family
from schemas.raw import SHARED_TABLES, Reading

MISALIGNED = Fault(
    "too many cells",
    "The line has more cells than the header. Put quotes around any cell that holds the separator.",
)


def read_source(mapping_path: Path, family: Family) -> Reading:
    return read_mapping(load_mapping(mapping_path), mapping_path.parent, family, mapping_path.stem)


def read_mapping(
    mapping: Mapping,
    folder: Path,
    family: Family,
    source: str,
    grids: Sequence[Grid] | None = None,
    keep_texts: bool = True,
) -> Reading:
    """Read the mapping's file in `folder`, or else these grids.

    A reading that will not be stored is quicker without `keep_texts`: lineage then lacks the cells' texts.
    """
    top = Place(mapping.origin)
    check_fields(mapping, family)
    sha256 = None
    if grids is None:
        path = file_inside(folder, mapping.file)
        grids, sha256 = load_grids(path, mapping.encoding, mapping.separator), file_sha256(path)
    companions = [Companion(join, folder, family, top.of("join", n)) for n, join in enumerate(mapping.join)]
    uses = [
        *uses_of(mapping.columns, family, top),
        *(use for companion in companions for use in companion.uses),
    ]
    for number, result in enumerate(mapping.results):
        uses += uses_of(result.columns, family, top.of("results", number))
    for header, question in mapping.undecided.items():
        if not any(key(header) == key(use.name) for use in uses):
            raise PozzolanError(f"{top.of('undecided', header)}: {question}")
    collected = _Collector(mapping, family, companions)
    for block in find_blocks(grids, mapping, uses, top):
        collected.add(block)
    return collected.reading(source, sha256, keep_texts)


class _Collector:
    """Turns each block's rows into records, and accounts for every row."""

    def __init__(self, mapping: Mapping, family: Family, companions: list[Companion]) -> None:
        self.mapping, self.family, self.companions = mapping, family, companions
        self.tables: dict[str, list[pa.Table]] = defaultdict(list)
        self.layouts: list[Layout] = []
        self.skipped: Counter[str] = Counter()
        self.counts: Counter[str] = Counter(rows_read=0, rows_kept=0, rows_quarantined=0)
        self.summary_rows: list[int] = []
        self.rows_numbered = 0

    def add(self, block: Block) -> None:
        mapping, top = self.mapping, block.place
        check_limit(mapping.file, "cells", len(block) * len(mapping.results) * len(mapping.columns))
        shared = read_columns(block, mapping.columns, self.family, top)
        results = []
        for number, result in enumerate(mapping.results):
            place = top.of("results", number)
            own = read_columns(block, result.columns, self.family, place)
            results.append(own + read_constants(result.constants, self.family, len(block), place))
        has_number = _any_number([*shared, *(values for own in results for values in own)], len(block))
        shared += read_constants(mapping.constants, self.family, len(block), top)
        first = next(iter(block.index))
        whole_row = [
            Cells(block, first, block.column(first).text, block.rows, {MISALIGNED: block.misaligned()})
        ]
        needs_a_match = has_number | (not block.has_numeric_columns)
        for companion in self.companions:
            found, key_cells = companion.look_up(block, needs_a_match)
            shared += found
            whole_row.append(key_cells)
            has_number |= _any_number(found, len(block))

        checked: list[tuple[str | None, Cells]] = [(None, cells) for cells in whole_row]
        checked += [(v.field.name, cells) for own in (shared, *results) for v in own for cells in v.cells]
        bad = self._quarantine(checked, len(block))
        kept = has_number & ~bad
        self.skipped += block.skipped + Counter({"without a number": int((~has_number & ~bad).sum())})
        self.counts.update(
            rows_read=block.rows_read, rows_kept=int(kept.sum()), rows_quarantined=int(bad.sum())
        )
        self.summary_rows += block.summary_rows
        self._lay_out(block, shared, results, kept)

    def _quarantine(self, checked: list[tuple[str | None, Cells]], rows: int) -> np.ndarray:
        bad, listed = np.zeros(rows, bool), set()
        for field, cells in checked:
            for at_fault in cells.faults.values():
                bad |= at_fault
            if field is None or (field, cells.name) not in listed:  # results may share a column
                listed.add((field, cells.name))
                self.tables["quarantine"] += quarantine_tables(field, cells)
        return bad

    def _lay_out(
        self, block: Block, shared: list[Values], results: list[list[Values]], kept: np.ndarray
    ) -> None:
        """A record for each result that a row has; a row with none is an untested mix, and gets one."""
        first_record = (self.rows_numbered + block.ordinals) * max(len(results), 1) + 1
        self.rows_numbered += len(block) + block.skipped["filtered"]
        tested = [kept & _any_number(_outcomes(own), len(block)) for own in results]
        untested = kept & ~np.any(tested, axis=0) if tested else kept
        for offset, own, wanted in (
            *zip(range(len(results)), results, tested, strict=True),
            (0, [], untested),
        ):
            if len(rows := np.flatnonzero(wanted)):
                self.layouts.append(Layout(block, shared + own, rows, first_record[rows] + offset))

    def reading(self, source: str, sha256: str | None, keep_texts: bool) -> Reading:
        mapping = self.mapping
        where = {"summary": f" (rows {', '.join(map(str, self.summary_rows))})"}  # these hold numbers
        skipped = ", ".join(f"{n:,} {reason}{where.get(reason, '')}" for reason, n in self.skipped.items())
        if not self.layouts and not self.counts["rows_quarantined"]:
            raise PozzolanError(
                f"{mapping.file} has no rows of data (rows skipped: {skipped}). "
                "Add some under the header, or check the mapping's `cells:` and `keep:`."
            )
        units: dict[str, str] = {}
        for number, layout in enumerate(self.layouts):
            self.tables["records"].append(_records(layout, units, source))
            for name, table in lineage_tables(layout, number, keep_texts):
                self.tables[name].append(table)
        tables = {
            name: pa.concat_tables(parts, promote_options="permissive")
            for name, parts in self.tables.items()
            if parts
        }
        tables.setdefault("records", pa.table({"record": pa.array([], pa.int64())}))
        tables.setdefault("quarantine", _empty("quarantine"))
        tables.setdefault("lineage_rows", _empty("lineage_rows"))
        if len(self.layouts) > 1:
            order = pc.sort_indices(tables["records"]["record"])
            tables |= {name: tables[name].take(order) for name in ("records", "lineage_rows")}
        records = tables.pop("records")
        about = mapping.model_dump(include={"file", "simulated", "credit", "licence", "url"})
        counts = {**self.counts, "rows_skipped": self.skipped.total(), "records": len(records)}
        tables["sources"] = pa.Table.from_pylist([{**about, **counts, "skipped": skipped, "sha256": sha256}])
        tables["source_units"] = pa.table({"field": list(units), "unit": list(units.values())})
        return Reading(source, records, tables)


def _empty(name: str) -> pa.Table:
    return pa.table({column: pa.nulls(0) for column in SHARED_TABLES[name]})


def _outcomes(result: list[Values]) -> list[Values]:
    """What makes a result present: its targets, not the specimen size that it may also read."""
    read = [values for values in result if values.cells]
    return [v for v in read if v.field.role == "target" or quantity_of(v.field) == "force"] or read


def _any_number(read: Sequence[Values], rows: int) -> np.ndarray:
    found = np.zeros(rows, bool)
    for values in read:
        if values.cells and isinstance(values.data, np.ndarray):
            found |= ~np.isnan(values.data)
    return found


def _records(layout: Layout, units: dict[str, str], source: str) -> pa.Table:
    """A source has one unit for each field: the first that it uses, which is noted in `units`."""
    columns = {"record": pa.array(layout.records)}
    for values in layout.values:
        name, data = values.field.name, layout.pick(values.data)
        if isinstance(data, np.ndarray):
            data = convert(data, values.unit, units.setdefault(name, values.unit))
            blank = np.isnan(data)
            data = pa.array(data, mask=blank if blank.any() else None)
        columns[name] = data
    study = columns.get("study")
    columns["study"] = (
        pa.repeat(pa.scalar(source), len(layout.rows)) if study is None else study.fill_null(source)
    )
    return pa.table(columns)
