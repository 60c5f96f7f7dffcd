"""What every asset is given: the run's settings, and the workspace under its lock."""

import multiprocessing
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import dagster as dg
from duckdb import DuckDBPyConnection
from pydantic import Field

from ingest.sources import SourceEntry, list_sources
from ml.parallel import stop_workers
from warehouse import private, raw, results
from warehouse.folder import Folder

Progress = Callable[[str], None]


class RunSettings(dg.ConfigurableResource):
    effort: Literal["quick", "standard", "paper"] = Field(
        default="standard", description="`paper` also runs each family's published protocol."
    )
    cluster: str | None = Field(default=None, description="A Dask scheduler's address, for folds and trials.")


@dataclass
class Build:
    folder: Folder
    progress: Progress

    def transaction(self) -> AbstractContextManager[DuckDBPyConnection]:
        return private.transaction(self.folder)

    @cached_property
    def sources(self) -> list[SourceEntry]:
        return list_sources(self.folder.sources)


def build_resource(workspace: Folder, progress: Progress | None) -> dg.ResourceDefinition:
    @dg.resource(description="The workspace, locked for the length of the run.")
    def locked_workspace(context: dg.InitResourceContext) -> Iterator[Build]:
        assert context.log
        build = Build(Folder.open(workspace.root), progress or context.log.info)
        with private.take_turn(build.folder, build.progress):
            private.recover(build.folder, build.progress)
            with build.transaction() as db:
                raw.prepare(db, build.folder.families.values())
                results.prepare(db)
            try:
                yield build
            finally:
                if multiprocessing.parent_process():  # as in a run from the UI
                    stop_workers()

    return locked_workspace
