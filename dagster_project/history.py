"""Dagster's record of runs, as a run from Python or the command line writes it."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path

import dagster as dg
from sqlalchemy import Engine, event
from sqlalchemy.exc import DatabaseError

from dagster_project.instance import dagster_home
from schemas.errors import PozzolanError
from warehouse.folder import Folder

LOCAL = {"started_by": "pozzolan run"}
DATABASE_ERRORS = (DatabaseError, sqlite3.DatabaseError)


@contextmanager
def history(folder: Folder) -> Iterator[dg.DagsterInstance]:
    """It is only a log, so one that a crash has damaged is started afresh."""
    home = dagster_home(folder)
    try:
        try:
            instance = _open(home)
        except DATABASE_ERRORS:
            for part in ("history", "schedules"):
                shutil.rmtree(home / part, ignore_errors=True)
            instance = _open(home)
        with instance, _without_waiting_for_the_disk(home):
            yield instance
    except DATABASE_ERRORS as error:
        cause = getattr(error, "orig", error)
        raise PozzolanError(f"Cannot write to {folder.build} ({cause}). Is the disk full?") from None


def _open(home: Path) -> dg.DagsterInstance:
    instance = dg.DagsterInstance.from_config(str(home))
    # This process holds the lock, so a local run that still seems under way was killed.
    for run in instance.get_runs(dg.RunsFilter(statuses=[dg.DagsterRunStatus.STARTED], tags=LOCAL)):
        instance.report_run_canceled(run)
    return instance


@contextmanager
def _without_waiting_for_the_disk(home: Path) -> Iterator[None]:
    """Dagster connects anew for each event, and SQLite syncs at each commit and whenever no one is connected.

    Without those syncs a power cut can lose the last events, but cannot damage the files.
    """
    with ExitStack() as stack:

        @cache
        def stay_connected(file: str) -> None:
            idle = stack.enter_context(closing(sqlite3.connect(file, check_same_thread=False)))
            idle.execute("pragma schema_version").fetchall()

        def on_connect(connection: object, _: object) -> None:
            if isinstance(connection, sqlite3.Connection):
                [(_, _, file)] = connection.execute("pragma database_list")
                if home in Path(file).parents and ("wal",) in connection.execute("pragma journal_mode"):
                    connection.execute("pragma synchronous = normal")
                    stay_connected(file)

        event.listen(Engine, "connect", on_connect)
        stack.callback(event.remove, Engine, "connect", on_connect)
        yield
