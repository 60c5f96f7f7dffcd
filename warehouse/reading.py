"""Reading the published warehouse."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from schemas.errors import PozzolanError
from warehouse.folder import Folder

SETTINGS: dict[str, Any] = {"autoinstall_known_extensions": False, "temp_directory": ""}
# A PIVOT is of type MULTI. The connection itself refuses to write to the warehouse or to any file.
READING = (duckdb.StatementType.SELECT, duckdb.StatementType.EXPLAIN, duckdb.StatementType.MULTI)


def sql_text(value: object) -> str:
    """A string literal, for the few statements that take no parameters."""
    return "'" + str(value).replace("'", "''") + "'"


@contextmanager
def read_published(folder: Folder) -> Iterator[duckdb.DuckDBPyConnection]:
    """A connection that can read the warehouse and nothing else, and cannot write."""
    if not folder.published.exists():
        raise PozzolanError("There is no warehouse yet. Add a source, then `pozzolan run`.")
    # Attaching to a fresh in-memory database avoids DuckDB's per-path cache,
    # which would go on serving a file that a run has since replaced.
    with ExitStack() as scratch, duckdb.connect(config=SETTINGS) as db:
        try:
            _attach(db, folder.published, scratch)
        except duckdb.Error:
            raise PozzolanError(f"{folder.published} is damaged. `pozzolan run` rebuilds it.") from None
        db.execute("use warehouse; set enable_external_access = false; set lock_configuration = true")
        yield db


def _attach(db: duckdb.DuckDBPyConnection, file: Path, scratch: ExitStack) -> None:
    try:
        db.execute(f"attach {sql_text(file)} as warehouse (read_only)")
    except duckdb.IOException as error:
        if not is_locked(error):
            raise
        # Most clients open a file for writing unless told not to, and that shuts other readers out.
        copy = shutil.copy(file, scratch.enter_context(TemporaryDirectory()))
        db.execute(f"attach {sql_text(copy)} as warehouse (read_only)")


def is_locked(error: duckdb.IOException) -> bool:
    return any(words in str(error) for words in ("Could not set lock", "used by another process"))


def run_query(
    db: duckdb.DuckDBPyConnection, sql: str, parameters: object = None
) -> duckdb.DuckDBPyConnection:
    """Run one statement that only reads."""
    statements = db.extract_statements(sql)
    if len(statements) != 1 or statements[0].type not in READING:
        raise PozzolanError("Give one query that only reads, such as SELECT, DESCRIBE or SHOW TABLES.")
    return db.execute(sql, parameters)


@contextmanager
def explained_errors() -> Iterator[None]:
    try:
        yield
    except duckdb.PermissionException:
        raise PozzolanError("Queries can read the warehouse only, and no other file.") from None
    except (duckdb.IOException, duckdb.SerializationException) as error:
        raise PozzolanError(f"The warehouse is damaged; `pozzolan run` rebuilds it. ({error})") from None
    except duckdb.Error as error:
        raise PozzolanError(str(error)) from None
