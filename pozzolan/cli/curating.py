"""Commands: adding, checking and exporting sources."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import pozzolan
from pozzolan.api.curating import write_template
from pozzolan.cli.options import HERE, FamilyArgument, Format, FormatOption, WorkspaceOption
from pozzolan.cli.output import say, show
from schemas.errors import PozzolanError
from warehouse.folder import Folder

if TYPE_CHECKING:
    from ingest.drafting import Draft
    from pozzolan.checking import Check

commands = typer.Typer()
catalog = typer.Typer(
    help="Public sources, with their mappings.", no_args_is_help=True, rich_markup_mode=None
)
commands.add_typer(catalog, name="catalog")

SourceArgument = Annotated[str, typer.Argument(help="The source's name.")]
MOST_FAULTS_SHOWN = 20


@commands.command()
def add(
    file: Annotated[Path, typer.Argument(help="CSV, TSV, xlsx, xls, ods, Parquet or JSON Lines.")],
    family: Annotated[str, typer.Option(help="geopolymer, lc3, basalt_fibre or concrete.")],
    name: Annotated[str | None, typer.Option(help="The source's name; by default, the file's.")] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--map", metavar="HEADER=FIELD[:UNIT]", help="Say what a column is; `HEADER=` leaves it out."
        ),
    ] = None,
    constants: Annotated[
        list[str] | None, typer.Option("--set", metavar="FIELD=VALUE", help="What holds for every row.")
    ] = None,
    sheet: Annotated[str | None, typer.Option(help="The sheet of a workbook.")] = None,
    encoding: Annotated[str | None, typer.Option(help="Of a text file, if its letters look wrong.")] = None,
    credit: Annotated[str | None, typer.Option(help="Whom to cite.")] = None,
    licence: Annotated[str | None, typer.Option(help="On what terms the data may be used.")] = None,
    simulated: Annotated[bool, typer.Option("--simulated", help="The results were not measured.")] = False,
    workspace: WorkspaceOption = HERE,
    style: FormatOption = Format.table,
) -> None:
    """Copy a file in, draft its mapping, and show how each column was read."""
    opened = pozzolan.open(workspace)
    said = _pairs(columns, "--map FA=fly_ash_kg_m3").items()
    corrections = {header: tuple(field.split(":", 1)) for header, field in said}
    given = _pairs(constants, "--set age_days=28")
    about = {"credit": credit, "licence": licence, "simulated": simulated or None}
    draft = opened.draft(file, family, corrections, given, sheet, encoding, **about)
    _show_draft(draft, style)
    checked = opened.add_draft(file, draft, name)
    _say_outcome(checked)
    mapping = opened.folder.sources / f"{checked.sources['source'][0]}.yml"
    say(f"If a column is misread, edit {mapping} and `pozzolan check`. Then `pozzolan run`.")


@commands.command()
def check(
    names: Annotated[list[str] | None, typer.Argument(metavar="[SOURCE]...", help="By default, all.")] = None,
    quarantine: Annotated[bool, typer.Option("--quarantine", help="List every bad cell instead.")] = False,
    workspace: WorkspaceOption = HERE,
    style: FormatOption = Format.table,
) -> None:
    """Read sources as a run would, and change nothing."""
    checked = pozzolan.open(workspace).check(*names or ())
    if checked.sources.empty:
        say("There are no sources yet. Use `pozzolan add FILE --family F` or `pozzolan catalog list`.")
    if quarantine:
        show(checked.quarantine, style)
    else:
        show(checked.sources.drop(columns="error") if style is Format.table else checked.sources, style)
        _say_faults(checked)
    if checked.errors:
        left_out = checked.sources.dropna(subset="error").itertuples()
        raise PozzolanError("\n".join(f"A run would leave out {row.source}. {row.error}" for row in left_out))


@commands.command()
def replace(
    name: SourceArgument,
    file: Annotated[Path, typer.Argument(help="The corrected file.")],
    workspace: WorkspaceOption = HERE,
) -> None:
    """Give a source a corrected file, and keep its mapping."""
    _say_outcome(pozzolan.open(workspace).replace(name, file))
    say(f"`pozzolan run` takes it in; `pozzolan restore {name}` brings the old file back.")


@commands.command()
def remove(name: SourceArgument, workspace: WorkspaceOption = HERE) -> None:
    """Take a source out. It is kept under sources/removed/."""
    kept = pozzolan.open(workspace).remove(name)
    say(f"Moved to {kept}. `pozzolan run` drops its rows; `pozzolan restore {name}` brings it back.")


@commands.command()
def restore(name: SourceArgument, workspace: WorkspaceOption = HERE) -> None:
    """Undo the last remove or replace of a source."""
    say(f"Restored {pozzolan.open(workspace).restore(name)}. `pozzolan run` takes it in.")


@commands.command()
def overrule(
    source: SourceArgument,
    flag: Annotated[str, typer.Argument(help="As in the table `flags`.")],
    mix: Annotated[str | None, typer.Option(help="Only on this mix.")] = None,
    result: Annotated[float | None, typer.Option(min=0, help="Only on the row with this result.")] = None,
    reason: Annotated[str, typer.Option(help="Why the rows are sound.")] = "",
    workspace: WorkspaceOption = HERE,
) -> None:
    """Dismiss a flag that you have looked into."""
    path = pozzolan.open(workspace).overrule(source, flag, mix, result, reason)
    say(f"Noted in {path}; delete its line to undo it. It holds from the next `pozzolan run`.")


@commands.command()
def template(
    family: FamilyArgument,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="By default, FAMILY_template.xlsx.")
    ] = None,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Write a blank workbook with units and notes."""
    # Outside a workspace there are no fields of the lab's own, and a template is still of use.
    folder = Folder(workspace)
    if workspace == HERE and not folder.settings_file.exists():
        from schemas.families import FAMILIES

        folder.families = FAMILIES
    written = write_template(folder.family(family), file)
    say(f"Wrote {written}. Fill it in, then `pozzolan add {written} --family {family}`.")


@commands.command()
def export(
    family: FamilyArgument,
    file: Annotated[Path, typer.Argument(help="Ending in .parquet, .csv or .xlsx.")],
    sources: Annotated[list[str] | None, typer.Option("--source", help="Only these sources.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace an earlier export.")] = False,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Write a family's rows, with a data dictionary and the sources' citations."""
    for path in pozzolan.open(workspace).export(family, file, sources or (), overwrite):
        say(f"Wrote {path}")


@catalog.command("list")
def list_entries(workspace: WorkspaceOption = HERE, style: FormatOption = Format.table) -> None:
    """Show the catalogue."""
    entries = pozzolan.Workspace.catalog()
    show(entries.drop(columns=["credit", "url"]) if style is Format.table else entries, style)


@catalog.command("add")
def add_entries(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every entry.")] = False,
    copies: Annotated[
        Path | None, typer.Option("--from", metavar="DIR", help="Take local copies, matched by checksum.")
    ] = None,
    workspace: WorkspaceOption = HERE,
) -> None:
    """Download entries into the workspace."""
    if bool(names) == everything:
        raise PozzolanError("Give either names from `pozzolan catalog list`, or --all.")
    added = pozzolan.open(workspace).add_from_catalog(names or None, copies)
    say(f"Added {', '.join(added)}.")
    say("Each keeps its own licence: see `pozzolan catalog list`. Next, `pozzolan run`.")


def _pairs(options: list[str] | None, example: str) -> dict[str, str]:
    if bad := [text for text in options or () if "=" not in text]:
        raise PozzolanError(f"{bad[0]!r} has no `=`. Write it like `{example}`.")
    return {left.strip(): right.strip() for left, right in (text.rsplit("=", 1) for text in options or ())}


def _show_draft(draft: Draft, style: Format) -> None:
    table = draft.columns
    if style is not Format.table:
        show(table.assign(lines=table["lines"].str.join(" | ")), style)
    else:
        unread = table["status"] == "not read"
        shown = table[~unread].drop(columns="lines").dropna(axis="columns", how="all")
        show(shown, style)
        for note, names in table[unread].groupby("note", sort=False)["column"]:
            typer.echo(f"Not read ({note}): {', '.join(map(repr, names))}")
    if constants := draft.layout.constants:
        shown_as = {name: f"{v:g}" if isinstance(v, float) else v for name, v in constants.items()}
        say("For every row: " + ", ".join(f"{name} = {value}" for name, value in shown_as.items()))
    for message in (*draft.doubts, *draft.notes):
        say(message)


def _say_outcome(checked: Check) -> None:
    row = checked.sources.iloc[0]
    say(
        f"{row.source}: {row.rows_read:,} rows read = {row.rows_kept:,} kept + {row.rows_quarantined:,} "
        f"quarantined + {row.rows_skipped:,} skipped (header, blank, notes); {row.records:,} records."
    )
    _say_faults(checked)


def _say_faults(checked: Check) -> None:
    for fault in checked.quarantine.head(MOST_FAULTS_SHOWN).itertuples():
        say(f"  {fault.source}, cell {fault.cell}, {fault.text!r}: {fault.rule}. {fault.remedy}")
    if (more := len(checked.quarantine) - MOST_FAULTS_SHOWN) > 0:
        say(f"  And {more:,} more: `pozzolan check --quarantine --format csv` lists all.")
