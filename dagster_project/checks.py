"""The blocking check between a family's table and its models."""

from collections.abc import Iterator

import dagster as dg
from duckdb import DuckDBPyConnection

from dagster_project import graph, metadata
from dagster_project.resources import Build
from schemas.family import Family
from warehouse import model_store, results
from warehouse.compiled import feature_sql, footprint_sql
from warehouse.fingerprint import fingerprint, of_records
from warehouse.publishing import CHECKED, HARMONISED

BATCH_CELLS = 20_000_000


def _column_batches(db: DuckDBPyConnection, family: Family) -> Iterator[list[str]]:
    """A large table is checked a few fields at a time, to bound the memory."""
    table = db.table(family.name)
    # Free text has no rule to break.
    ruled = [field.name for field in family.fields if field.kind == "number" or field.choices]
    names = [f'"{name}"' for name in ("record", "simulated", "mix_group", *ruled) if name in table.columns]
    width = max(1, BATCH_CELLS // max(1, len(table)))
    for start in range(0, len(names), width):
        yield ["trainable", *names[start : start + width]]


def schema_check(name: str) -> dg.AssetChecksDefinition:
    @dg.asset_check(
        asset=graph.mart(name),
        name="pandera_schema",
        description="Types, bounds and choices from the field registry. A failure stops this family only.",
        blocking=True,
    )
    def check(build: dg.ResourceParam[Build]) -> dg.AssetCheckResult:
        from pandera.errors import SchemaErrors

        from schemas.validation import schema

        family = build.folder.family(name)
        with build.transaction() as db:
            if results.stored_fingerprint(db, results.Slot(name, HARMONISED)) is None:
                raise dg.Failure(f"{name}: its dbt models or tests have not passed.")
            try:
                for columns in _column_batches(db, family):
                    rows = db.table(name).select(*columns).to_arrow_table().to_pandas(split_blocks=True)
                    schema(family).validate(rows, lazy=True, inplace=True)
            except SchemaErrors as errors:
                cases = errors.failure_cases[["column", "check", "failure_case"]]
                build.progress(f"{name}: the table failed its checks\n{cases.head().to_string(index=False)}")
                return dg.AssetCheckResult(passed=False, metadata={"failures": metadata.table(cases)})
            data = fingerprint(of_records(db, family), family, feature_sql(db, name))
            results.store(db, results.Slot(name, CHECKED), data)
            model_store.mark_stale(db, name, data)
            # Designs carry costs, so they must not outlive the factors that gave them.
            factors, current = results.Slot(name, "factors"), fingerprint(footprint_sql(db, name))
            if results.stored_fingerprint(db, factors) != current:
                results.forget(db, results.Slot(name, "designs"))
                results.store(db, factors, current)
        return dg.AssetCheckResult(passed=True)

    return check
