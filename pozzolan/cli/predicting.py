"""Commands: predicting and explaining."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pozzolan.api.workspace import Workspace
from pozzolan.cli.options import HERE, FamilyArgument, Format, FormatOption, WorkspaceOption
from pozzolan.cli.output import say, show

if TYPE_CHECKING:
    import pandas as pd

commands = typer.Typer()

MIXES_HELP = "A sheet with one mix in each row."
MOST_MIXES_IN_FULL = 3


@commands.command()
def predict(
    family: FamilyArgument,
    file: Annotated[Path, typer.Argument(help=MIXES_HELP)],
    level: Annotated[float, typer.Option(help="The share of tests that the interval should hold.")] = 0.9,
    curve: Annotated[bool, typer.Option("--age-curve", help="Show one mix from 1 to 365 days.")] = False,
    nearest: Annotated[int | None, typer.Option(metavar="N", help="List the N nearest tested mixes.")] = None,
    workspace: WorkspaceOption = HERE,
    style: FormatOption = Format.table,
) -> None:
    """Predict each mix's properties, with intervals, cost and carbon.

    Name a `study` that has results in the warehouse, and the prediction is calibrated to it.
    """
    opened = Workspace(workspace)
    if curve:
        table = opened.age_curve(family, file, level=level)
    elif nearest is not None:
        table = opened.nearest(family, file, count=nearest)
    else:
        table = opened.predict(family, file, level)
    for note in table.attrs.get("notes", ()):
        say(note)
    if style is Format.table and not curve and nearest is None:
        _show_predictions(table)
    else:
        show(table, style)


def _show_predictions(table: pd.DataFrame) -> None:
    """A few mixes in full, down the page; many mixes by their main columns, with what is amiss below."""
    table = table.reset_index(drop=True)
    first = next(name for name in table if name.startswith("predicted_"))
    added = table.loc[:, first:].replace("", None).dropna(axis=1, how="all")
    names = table[[name for name in ("study", "mix", "age_days") if name in table]]
    if len(table) <= MOST_MIXES_IN_FULL:
        for row, values in names.join(added).iterrows():
            show(values.dropna().map(_as_text).rename_axis(f"row {row + 1}").reset_index(name=""))
        return
    main = added.filter(regex="^(predicted_|lower_|upper_|in_domain|cost_|co2_)")
    # Each target is named once, above its prediction.
    show(names.join(main).rename(columns=lambda name: re.sub("^(lower|upper|in_domain)_.*", r"\1", name)))
    for column, remarks in added.filter(regex="^(domain_reason|imputed|adjusted|missing_factors)").items():
        for remark, rows in list(remarks.groupby(remarks, sort=False).groups.items())[:5]:
            more = f" and {len(rows) - 1:,} more" if len(rows) > 1 else ""
            say(f"{column}, row {rows[0] + 1}{more}: {remark}")
    say("--format csv gives every column, with each row's reasons and nearest tested mix.")


def _as_text(value: object) -> str:
    return f"{value:.4g}" if isinstance(value, float) else str(value)


@commands.command()
def explain(
    family: FamilyArgument,
    file: Annotated[Path | None, typer.Argument(help=MIXES_HELP)] = None,
    target: Annotated[str | None, typer.Option(help="By default, the family's main target.")] = None,
    workspace: WorkspaceOption = HERE,
    style: FormatOption = Format.table,
) -> None:
    """Show the model card and what drives a property, or with a file, why each mix gets its prediction."""
    opened = Workspace(workspace)
    table, model = opened.explain(family, file, target), opened.model(family, target)
    for note in (
        f"{model.family.field(model.target).title}. {model.card['summary']}",
        *table.attrs.get("notes", ()),
    ):
        say(note)
    show(table.drop(columns=["target", "simulated"]) if style is Format.table else table, style)
