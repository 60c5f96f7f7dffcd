"""Running a modelling stage: skip it if its inputs are as before, else store what it gives."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

import dagster as dg
from duckdb import DuckDBPyConnection

from dagster_project import metadata
from dagster_project.resources import Build, RunSettings
from ml.parallel import cluster
from ml.results import Dataset, Effort, NotEnoughData, Results
from schemas.family import Family
from warehouse import model_store, results
from warehouse.compiled import feature_sql
from warehouse.fingerprint import fingerprint, of_code
from warehouse.private import connect
from warehouse.publishing import CHECKED
from warehouse.records import modelled_records

# Every figure is in the report; Dagster shows the first few, as each takes a moment to draw.
MOST_PLOTS = 2


@dataclass
class Stage:
    name: str
    family: Family
    build: Build
    effort: Effort
    db: DuckDBPyConnection
    data: str  # the fingerprint of the family's checked records

    @property
    def seed(self) -> int:
        return self.build.folder.settings.seed

    @cached_property
    def dataset(self) -> Dataset:
        rows = modelled_records(self.db, self.family)
        every = modelled_records(self.db, self.family, flagged_too=True) if self.effort == "paper" else None
        return Dataset(self.family, rows, feature_sql(self.db, self.family.name), every)

    @cached_property
    def simulated(self) -> bool:
        return self.has_rows("trainable and simulated")

    @property
    def models(self) -> dict[str, Path]:
        return model_store.folders(self.db, self.build.folder, self.family.name)

    def has_rows(self, condition: str) -> bool:
        return bool(self.db.table(self.family.name).filter(condition).limit(1).fetchall())

    def slot(self, target: str | None, stage: str = "") -> results.Slot:
        return results.Slot(self.family.name, stage or self.name, target)

    def refresh(self, target: str | None, inputs: object, doing: str, work: Callable[[], Results]) -> None:
        """Each target is a transaction of its own, so an interrupted run keeps those that it finished."""
        # What a greater effort gave is kept: a plain run must not undo a paper's protocol.
        efforts = get_args(Effort)[get_args(Effort).index(self.effort) :]
        wanted = [fingerprint(self.data, inputs, effort, self.seed, of_code("ml")) for effort in efforts]
        if results.stored_fingerprint(self.db, self.slot(target)) in wanted:
            return
        if doing:
            self.build.progress(f"{self.family.name}: {doing}")
        self.db.begin()
        try:
            outcome = work()
        except NotEnoughData as reason:
            outcome = Results(notes=[f"Skipped: {reason}"])
        results.store(self.db, self.slot(target), wanted[0], outcome.tables, outcome.notes, self.simulated)
        self.db.commit()

    def outcome(self, headline: str, plots: Callable[..., list[Any]]) -> dg.MaterializeResult:
        """The stage's tables, notes and first plots, as metadata."""
        shown: dict[str, Any] = {"simulated": self.simulated}
        everything = results.read_results(self.db, self.family.name)
        for name in results.tables_of(self.db, self.slot(None)):
            shown[f"{name} rows"] = len(everything[name])
            if name == headline or len(everything[name]) <= metadata.MOST_ROWS:
                shown[name] = metadata.table(everything[name].drop(columns="family"))
        if headline in everything:
            shown |= metadata.of_relation(self.db, headline, self.family)
            shown["dagster/row_count"] = len(everything[headline])
        if "run_notes" in everything:
            shown["notes"] = metadata.table(
                everything["run_notes"].query("stage == @self.name")[["target", "note"]]
            )
        if self.models and self.effort != "quick":
            shown |= {title: dg.MetadataValue.md(image) for title, image in self._figures(plots).items()}
        return dg.MaterializeResult(metadata=shown)

    def _figures(self, plots: Callable[..., list[Any]]) -> dict[str, str]:
        """Those of the main target. They are kept, since a stage that is up to date shows them again."""
        target = next(target for target in self.family.targets if target in self.models)
        made_from = fingerprint([results.stored_fingerprint(self.db, self.slot(t)) for t in (target, None)])
        file = self.build.folder.build / "plots" / f"{self.family.name}-{self.name}.json"
        with suppress(OSError, ValueError, KeyError):
            return json.loads(file.read_bytes())[made_from]
        drawn = plots(results.read_results(self.db, self.family.name, target), self.family, target)
        figures = metadata.figures(drawn[:MOST_PLOTS], self.simulated)
        file.parent.mkdir(exist_ok=True)
        file.write_text(json.dumps({made_from: figures}), encoding="utf-8")
        return figures


@contextmanager
def open_stage(name: str, family: str, build: Build, settings: RunSettings) -> Iterator[Stage]:
    with connect(build.folder.private) as db, cluster(settings.cluster):
        data = results.stored_fingerprint(db, results.Slot(family, CHECKED))
        if data is None:
            raise dg.Failure(f"{family}: its table has not passed its checks.")
        yield Stage(name, build.folder.family(family), build, settings.effort, db, data)
