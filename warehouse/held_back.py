"""Keeping a family as it was last published, when its new tables have not passed their checks."""

from collections.abc import Sequence
from pathlib import Path

import duckdb

from warehouse.reading import sql_text


def restore_families(draft: Path, published: Path, families: Sequence[str]) -> None:
    """Put the families' last published rows into the draft; none, if there is no readable warehouse."""
    with duckdb.connect(draft) as db:
        tables = _tables(db, draft.stem)
        try:
            db.execute(f"attach {sql_text(published)} as previous (read_only)")
            previous = _tables(db, "previous")
        except duckdb.Error:
            previous = {}
        for table, columns in tables.items():
            if any(family in table for family in families):
                source = f"previous.{table}" if table in previous else f"{table} limit 0"
                db.execute(f"create or replace table {table} as from {source}")
                for column, comment in previous.get(table, columns).items():
                    if comment:
                        db.execute(f'comment on column {table}."{column}" is {sql_text(comment)}')
            elif "family" in columns and table != '"raw"."fields"':
                db.execute(f"delete from {table} where family in ?", [families])
                if table in previous:
                    shared = ", ".join(f'"{name}"' for name in columns if name in previous[table])
                    rows = f"select {shared} from previous.{table} where family in ?"
                    db.execute(f"insert into {table} by name {rows}", [families])


def _tables(db: duckdb.DuckDBPyConnection, database: str) -> dict[str, dict[str, str | None]]:
    """Each table's columns, with their comments."""
    found = db.execute(
        """
        select schema_name, table_name, map(list(column_name), list(comment))
        from duckdb_columns() semi join duckdb_tables() using (database_name, schema_name, table_name)
        where database_name = ? group by all
        """,
        [database],
    )
    return {f'"{schema}"."{table}"': columns for schema, table, columns in found.fetchall()}
