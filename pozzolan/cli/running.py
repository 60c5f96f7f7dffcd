"""Commands that make a workspace, run the pipeline and show what it built."""

import shlex
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import typer

import pozzolan
from pozzolan.cli.options import HERE, Format, FormatOption, WorkspaceOption
from pozzolan.cli.output import say, show_rows
from pozzolan.summary import HEADER, RunSummary
from schemas.errors import PozzolanError
from warehouse.reading import explained_errors, read_published, run_query

commands = typer.Typer()

EffortOption = Annotated[
    Literal["quick", "standard", "paper"],
    typer.Option(help="paper also runs each family's published protocol."),
]
FamilyOption = Annotated[str | None, typer.Option(help="Only this family.")]
PortOption = Annotated[int, typer.Option(min=1, max=65535, help="The port on 127.0.0.1.")]


@commands.command()
def demo(
    directory: Annotated[Path, typer.Argument(metavar="[DIR]")] = Path("demo"),
    family: FamilyOption = None,
    effort: EffortOption = "standard",
) -> None:
    """Run the whole pipeline on simulated lab records, offline."""
    workspace = pozzolan.init(directory)
    if any(not mapping.name.startswith("simulated_") for mapping in workspace.folder.sources.glob("*.yml")):
        raise PozzolanError(f"{workspace.path} has sources of its own. Give the demo a new folder.")
    progress = _timed_progress()
    progress("Writing simulated lab sheets")
    workspace.add_simulated(family)
    _show(workspace.run(family, effort=effort, progress=progress))
    where = f"-w {shlex.quote(str(directory))}"
    say(
        f"\nAll of this is simulated. Next:\n  open {directory / 'reports' / 'report.html'}\n"
        f"  pozzolan app {where}\n  pozzolan ui {where}\n"
        f'  pozzolan sql "from model_scores" {where}'
    )


@commands.command()
def init(directory: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Make a workspace. Files already in the folder are kept."""
    say(
        f"Workspace ready in {pozzolan.init(directory).path}\n"
        "Next, there: `pozzolan add FILE --family F` or `pozzolan catalog list`, then `pozzolan run`."
    )


@commands.command()
def run(
    family: FamilyOption = None,
    until: Annotated[
        Literal["warehouse", "models"] | None, typer.Option(help="Stop after this stage.")
    ] = None,
    effort: EffortOption = "standard",
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to work on.")
    ] = None,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Build what is out of date: tables, models, explanations, designs and the report."""
    try:
        _show(pozzolan.open(workspace).run(family, until, effort, cluster, _timed_progress()))
    except KeyboardInterrupt:
        say("Stopped. What was last published is intact, and `pozzolan run` resumes.")
        raise


@commands.command()
def sql(query: str, style: FormatOption = Format.table, workspace: WorkspaceOption = HERE) -> None:
    """Query the warehouse. `show tables` lists what is there."""
    # Workspace.query would import pandas, which takes longer than most queries.
    with read_published(pozzolan.open(workspace).folder) as db, explained_errors():
        result = run_query(db, query)
        show_rows([column[0] for column in result.description], iter(result.fetchone, None), style)


@commands.command()
def report(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: reports/report.html.")
    ] = None,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Write the HTML report and print its path."""
    print(pozzolan.open(workspace).report(output))


@commands.command()
def protocol(family: str, workspace: WorkspaceOption = HERE) -> None:
    """Copy a family's published protocol into the workspace, for `--effort paper` to use as you change it."""
    from ml.papers.protocol import protocol_text

    folder = pozzolan.open(workspace).folder
    copy = folder.protocol(folder.family(family).name)
    if not copy.exists():
        copy.parent.mkdir(exist_ok=True)
        copy.write_text(protocol_text(family), encoding="utf-8")
    print(copy)


@commands.command()
def app(port: PortOption = 8501, workspace: WorkspaceOption = HERE) -> None:
    """Serve the web app on this computer."""
    from pozzolan.servers import serve_app

    raise typer.Exit(serve_app(pozzolan.open(workspace).folder, port))


@commands.command()
def ui(port: PortOption = 3000, workspace: WorkspaceOption = HERE) -> None:
    """Serve the Dagster UI on this computer."""
    from pozzolan.servers import serve_dagster

    raise typer.Exit(serve_dagster(pozzolan.open(workspace).folder, port))


def _timed_progress() -> Callable[[str], None]:
    start = time.monotonic()
    return lambda message: say(f"[{time.monotonic() - start:4.0f} s] {message}")


def _show(summary: RunSummary) -> None:
    if not summary.rebuilt:
        say("Nothing has changed since the last run.")
    if summary.rows:
        show_rows(HEADER, summary.rows, Format.table)
    else:
        say("There are no records yet. Add some with `pozzolan add` or `pozzolan catalog add`.")
    for line in summary.left_out:
        say(line)
