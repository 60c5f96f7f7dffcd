"""Running the pipeline."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pozzolan.api.base import Querying
from schemas.errors import PozzolanError

if TYPE_CHECKING:
    from pozzolan.summary import RunSummary

EFFORTS = ("quick", "standard", "paper")
STOPS = ("warehouse", "models", None)


class Running(Querying):
    def run(
        self,
        family: str | None = None,
        until: Literal["warehouse", "models"] | None = None,
        effort: Literal["quick", "standard", "paper"] = "standard",
        cluster: str | None = None,
        progress: Callable[[str], None] = lambda message: None,
    ) -> RunSummary:
        """Build what is out of date and publish it. If a step fails, the rest is published first."""
        from dagster_project.inputs import Built, family_fingerprints, last_built, note_built
        from pozzolan.summary import summarise
        from warehouse.dbt import Dbt
        from warehouse.private import take_turn

        if effort not in EFFORTS or until not in STOPS:
            raise PozzolanError(f"effort is one of {', '.join(EFFORTS)}; until is warehouse, models or None.")
        folder = self.folder
        families = [folder.family(family).name] if family else list(folder.families)
        depth = (STOPS.index(until), 0 if until == "warehouse" else EFFORTS.index(effort))
        with take_turn(folder, progress):
            inputs, built = family_fingerprints(folder), last_built(folder)
            due = [
                name for name in families if name not in built or not built[name].covers(inputs[name], *depth)
            ]
            if due:
                progress("Starting the pipeline")
                settings: dict[str, str | None] = {"effort": effort, "cluster": cluster}
                dbt = Dbt(folder)
                with dbt.started():
                    from dagster_project.execution import materialise  # as slow to start as dbt

                    failures = materialise(folder, due, until, settings, write_report, progress, dbt)
                if failures:
                    raise PozzolanError(
                        "\n".join(["The run did not finish. `pozzolan run` resumes it.", *failures])
                    )
                note_built(folder, built | {name: Built(inputs[name], *depth) for name in due})
            return summarise(folder, due)

    def report(self, path: str | Path | None = None) -> Path:
        """Write the HTML report on the published warehouse, by default to reports/report.html."""
        from pozzolan.report.page import write_page

        return write_page(self, Path(path) if path else self.folder.reports / "report.html")

    def add_simulated(self, family: str | None = None) -> None:
        """Add the simulated labs' sheets as sources. They are marked simulated wherever they appear."""
        from ingest.simulated import write_sources

        folder = self.folder
        write_sources(folder.sources, families=[folder.family(family).name] if family else None)


def write_report(workspace: Path) -> Path:
    from pozzolan.api.workspace import Workspace

    return Workspace(workspace).report()
