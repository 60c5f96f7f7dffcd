"""Commands: choosing the next experiments, and screening rocks."""

from collections.abc import Iterable
from itertools import count as counting
from pathlib import Path
from typing import Annotated

import typer

import pozzolan
from pozzolan.cli.designing import (
    BoundOption,
    ConfidenceOption,
    ExcludeOption,
    FixOption,
    LabOption,
    ObjectiveOption,
    RequireOption,
    SeedOption,
    wishes,
)
from pozzolan.cli.options import HERE, FamilyArgument, Format, FormatOption, WorkspaceOption
from pozzolan.cli.output import say, show
from schemas.errors import PozzolanError

commands = typer.Typer()

RocksArgument = Annotated[Path, typer.Argument(metavar="FILE", help="Rock analyses, one to a row.")]
MOST_ROCKS_SHOWN = 20


@commands.command()
def suggest(
    family: FamilyArgument,
    count: Annotated[int, typer.Option("--count", "-n", help="How many mixes.")] = 6,
    require: RequireOption = None,
    fix: FixOption = None,
    bound: BoundOption = None,
    exclude: ExcludeOption = None,
    objective: ObjectiveOption = None,
    lab: LabOption = None,
    pending: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A sheet of mixes cast and not yet added.")
    ] = None,
    explore: Annotated[bool, typer.Option("--explore", help="Go beyond the tested ranges.")] = False,
    sheet: Annotated[
        Path | None,
        typer.Option(
            "--sheet", "--output", "-o", metavar="FILE", help="Default: experiments/FAMILY_round_N.csv."
        ),
    ] = None,
    seed: SeedOption = None,
    workspace: WorkspaceOption = HERE,
    style: FormatOption = Format.table,
) -> None:
    """Choose the next mixes to cast, and write a sheet for their results."""
    from pozzolan.sheets import format_of, write_table

    opened = pozzolan.open(workspace)
    rounds = (opened.path / "experiments" / f"{family}_round_{number}.csv" for number in counting(1))
    sheet = sheet or next(path for path in rounds if not path.exists())
    format_of(sheet)
    if sheet.exists():
        raise PozzolanError(f"{sheet} exists, and may hold results. Name another file.")
    asked = wishes(fix, bound, exclude, objective, lab)
    made = opened.suggest(
        family, count, require, pending=pending or (), explore=explore, seed=seed, progress=say, **asked
    )
    write_table(made.sheet, sheet, "Mixes")
    show(made.by_mix() if style is Format.table else made.sheet, style)
    _note(made.notes)
    say(f'\nWrote {sheet}. Fill in the results, then: pozzolan add "{sheet}" --family {family}')


@commands.command()
def screen(
    rocks: RocksArgument,
    require: RequireOption = None,
    fix: FixOption = None,
    lab: LabOption = None,
    confidence: ConfidenceOption = 0.9,
    workspace: WorkspaceOption = HERE,
    style: FormatOption = Format.table,
) -> None:
    """Rank rock analyses as feed for basalt fibre."""
    ranked = pozzolan.open(workspace).screen(rocks, require, fix, lab, confidence, progress=say)
    show(ranked.head(MOST_ROCKS_SHOWN) if style is Format.table else ranked, style)
    counts = (
        f"Of {len(ranked):,} rows, {ranked['rank'].count():,} are whole analyses and "
        f"{ranked['in_window'].sum():,} are inside the drawing window."
    )
    hidden = style is Format.table and len(ranked) > MOST_ROCKS_SHOWN
    _note([counts + " Use --format csv for all." * hidden, *ranked.attrs["notes"]])


@commands.command()
def blend(
    rocks: RocksArgument,
    require: RequireOption = None,
    additive: Annotated[
        list[str] | None, typer.Option(metavar="OXIDE", help="An oxide that may be added, such as CaO.")
    ] = None,
    rock_price: Annotated[
        float | None, typer.Option(metavar="PRICE", help="Per tonne, for rocks with no price_per_t.")
    ] = None,
    fix: FixOption = None,
    lab: LabOption = None,
    confidence: ConfidenceOption = 0.9,
    workspace: WorkspaceOption = HERE,
    style: FormatOption = Format.table,
) -> None:
    """Find the cheapest blend of rocks and additives that can be drawn and meets your limits."""
    opened = pozzolan.open(workspace)
    made = opened.blend(rocks, require, additive, rock_price, fix, lab, confidence, progress=say)
    if style is Format.table:
        show(made.batch)
        print()
        show(made.melt.T.set_axis(["melt"], axis=1).reset_index(names=""))
    else:
        show(made.batch.merge(made.melt, how="cross"), style)
    _note(made.notes)


def _note(notes: Iterable[str]) -> None:
    say("\n" + "\n".join(f"- {note}" for note in notes))
