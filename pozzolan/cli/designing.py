"""Commands: designing mixes."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import pozzolan
from pozzolan.cli.options import HERE, FamilyArgument, Format, FormatOption, WorkspaceOption
from pozzolan.cli.output import say, show
from schemas.errors import PozzolanError

if TYPE_CHECKING:
    from ml.design.request import Wishes
    from ml.design.result import Design

commands = typer.Typer()


def _option(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=text, show_default=False)


Many = list[str] | None
RequireOption = Annotated[
    Many,
    _option(
        "--require",
        "LIMIT",
        'In quotes: "compressive_strength_mpa>=40", "compressive_strength_mpa@1>=15" (at one day), '
        '"slump_mm=100..200", "water_binder_ratio<=0.45", or a class such as C30/37. Repeatable.',
    ),
]
FixOption = Annotated[
    Many,
    _option("--fix", "FIELD=VALUE", "Hold an input: age_days=56, kaolinite_pct=45, fly_ash.cao_wt_pct=12."),
]
BoundOption = Annotated[
    Many, _option("--bound", "FIELD=LOW..HIGH", "Search this range. Also frees a held input, such as curing.")
]
ExcludeOption = Annotated[Many, _option("--exclude", "INGREDIENT", "Do without it.")]
ObjectiveOption = Annotated[
    Many, _option("--objective", "GOAL", "cost, carbon, min:FIELD or max:FIELD. Repeatable.")
]
LabOption = Annotated[
    str | None, _option("--lab", "STUDY", "Design for the lab whose results have this `study`.")
]
ConfidenceOption = Annotated[float, typer.Option(help="The chance that all limits are met together.")]
PriceOption = Annotated[Many, _option("--price", "MATERIAL=PRICE", "Per kg, in place of factors.csv's.")]
CarbonOption = Annotated[Many, _option("--carbon", "MATERIAL=CO2", "kg per kg, in place of factors.csv's.")]
SeedOption = Annotated[int | None, _option("--seed", "N", "Default: the workspace's.")]


def wishes(fix: Many, bound: Many, exclude: Many, objective: Many, lab: str | None) -> Wishes:
    """The options that `design` and `suggest` share, under the names that the Python API gives them."""
    return {"fix": fix, "bounds": bound, "exclude": exclude, "objectives": objective, "lab": lab}


@commands.command()
def design(
    family: FamilyArgument,
    require: RequireOption = None,
    fix: FixOption = None,
    bound: BoundOption = None,
    exclude: ExcludeOption = None,
    objective: ObjectiveOption = None,
    lab: LabOption = None,
    confidence: ConfidenceOption = 0.9,
    mean_only: Annotated[
        bool, typer.Option("--mean-only", help="Hold limits on the mean: no margin.")
    ] = False,
    price: PriceOption = None,
    carbon: CarbonOption = None,
    preset: Annotated[str | None, _option("--preset", "NAME", "lc3: paper. geopolymer: heat-cured.")] = None,
    front: Annotated[bool, typer.Option("--front", help="Show every mix, as csv and json do.")] = False,
    plot: Annotated[Path | None, _option("--plot", "FILE", "Draw the front, as .png or .svg.")] = None,
    sheet: Annotated[
        Path | None, _option("--sheet", "FILE", "Write a batch sheet, as .csv or .xlsx.")
    ] = None,
    pick: Annotated[str | None, _option("--pick", "NAME|N", "The sheet's mix. Default: the knee.")] = None,
    volume: Annotated[str | None, _option("--volume", "SIZE", "Of the batch: 0.5 (m³), 30L, 2yd3.")] = None,
    mass: Annotated[str | None, _option("--mass", "SIZE", "Of a binder or melt: 10kg, 500g, 20lb.")] = None,
    units: Annotated[str, _option("--units", "si|us", "Of the batch sheet.")] = "si",
    moisture: Annotated[Many, _option("--moisture", "fine=PCT", "Total moisture of an aggregate.")] = None,
    absorption: Annotated[Many, _option("--absorption", "fine=PCT", "Absorption of an aggregate.")] = None,
    seed: SeedOption = None,
    workspace: WorkspaceOption = HERE,
    style: FormatOption = Format.table,
) -> None:
    """Find the cheapest and lowest-carbon mixes that meet your limits."""
    if not sheet and (pick or volume or mass or moisture or absorption or units != "si"):
        raise PozzolanError("Those options are for a batch sheet. Name its file with --sheet FILE.")
    if plot and plot.suffix.lower() not in (".png", ".svg"):
        raise PozzolanError(f"Cannot draw {plot.name}. End its name in .png or .svg.")
    opened = pozzolan.open(workspace)
    problems = [[limit] for limit in opened.preset_problems(family, preset)] if preset and not require else []
    if len(problems) > 1 and sheet:
        raise PozzolanError(f'A sheet is for one mix. Choose a problem, as --require "{problems[0][0]}".')

    designs, refusals = [], []
    for limits in problems or [require or []]:
        try:
            made = opened.design(
                family,
                limits,
                confidence=None if mean_only else confidence,
                prices=price,
                carbon=carbon,
                preset=preset,
                seed=seed,
                **wishes(fix, bound, exclude, objective, lab),
            )
            designs.append(made)
        except PozzolanError as error:
            refusals.append(error)
    if not designs:
        raise refusals[0]
    if sheet:
        from pozzolan.sheets import write_tables

        write_tables(opened.batch_sheet(designs[0], pick, volume, units, moisture, absorption, mass), sheet)
    if plot:
        _draw(designs, plot)
    _show(designs, front, style)
    for message in (*map(str, refusals), *(f"Wrote {path}" for path in (sheet, plot) if path)):
        say(message)


def _show(designs: list[Design], front: bool, style: Format) -> None:
    if front or style is not Format.table:
        from ml.design.result import by_problem

        show(by_problem(designs, [one.front for one in designs]), style)
    else:
        for one in designs:
            say(f"\n{one.family.label}, {one.title}: {len(one.front)} on the front (see all with --front)\n")
            show(one.summary(), style)
    say("")
    for assumption in dict.fromkeys(text for one in designs for text in one.assumptions):
        say(f"- {assumption}")
    say("Change these with --lab, --fix, --bound and --exclude. --sheet FILE writes a batch sheet.")


def _draw(designs: list[Design], path: Path) -> None:
    from ml.plots.design import designs_plot
    from pozzolan.sheets import write_file

    mark = "Simulated" if designs[0].simulated else ""
    write_file(path, designs_plot(designs).render("png" if path.suffix.lower() == ".png" else "svg", mark))
