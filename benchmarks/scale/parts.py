"""The parts of the scale benchmark. Each works in a scratch folder of its own."""

import re
from pathlib import Path

import pozzolan as api
from benchmarks.scale import pages
from benchmarks.scale.commands import Cost, pozzolan, python
from benchmarks.scale.generated import generated_workspace
from benchmarks.scale.interfaces import batch_to_bare_models, every_interface, in_new_process
from benchmarks.scale.tally import Tally
from benchmarks.timing import data_folder
from ingest.simulated import draw_records

PLAIN_SCRIPT = Path(__file__).with_name("plain.py")
CONCRETE = ("run", "--family", "concrete")
TO_WAREHOUSE = (*CONCRETE, "--until", "warehouse", "-w")


def demo(scratch: Path, tally: Tally) -> None:
    full = tally.time("demo", "first full run", pozzolan("demo", scratch))
    _built("demo", scratch, tally, full, ("run",))
    duckdb = python("-c", "import duckdb", repeats=9)
    tally.ratio("--help / import duckdb", pozzolan("--help", repeats=9).seconds / duckdb.seconds, 4)
    ratio = in_new_process(pages.predict_ratios, scratch)["ratio"].max()
    tally.ratio("Predict page / (bare model + empty rerun)", ratio, pages.MOST_RATIO)
    rocks, at = scratch / "rocks.csv", ("-w", scratch)
    draw_records("basalt_fibre").filter(like="_wt_pct").head(20).to_csv(rocks, index=False)
    tally.time("demo", "screen 20 rocks", pozzolan("screen", rocks, *at))
    tally.time("demo", "blend 20 rocks", pozzolan("blend", rocks, "--rock-price", 30, *at))
    factors = scratch / "factors.csv"
    dearer = re.sub(r"(?m)^(slag,kg,)[\d.]+", r"\g<1>0.2", factors.read_text(encoding="utf-8"))
    factors.write_text(dearer, encoding="utf-8")
    tally.time("demo", "run, one price changed", pozzolan("run", *at))
    api.open(scratch).remove("simulated_lc3_lab_a")
    tally.time("demo", "run, one source changed", pozzolan("run", *at))


def catalogue(scratch: Path, tally: Tally) -> None:
    pozzolan("init", scratch)
    tally.time(
        "catalogue", "add", pozzolan("catalog", "add", "--all", "--from", data_folder(), "-w", scratch)
    )
    full = tally.time("catalogue", "first full run", pozzolan("run", "-w", scratch))
    _built("catalogue", scratch, tally, full, ("run",))


def tables(scratch: Path, tally: Tally) -> None:
    ours, plain = {}, {}
    for rows in (100, 100_000, 1_000_000):
        workspace, data = generated_workspace(scratch / str(rows), rows), f"{rows:,} rows"
        file, empty = workspace / "sources" / "sheet_0.csv", api.init(scratch / f"empty {rows}").path
        tally.time(data, "add", pozzolan("add", file, "--family", "concrete", "--simulated", "-w", empty))
        plain[rows] = tally.time(data, "plain script", python(PLAIN_SCRIPT, file, empty / "out", repeats=3))
        ours[rows] = tally.time(data, "first run to the warehouse", pozzolan(*TO_WAREHOUSE, workspace))
    tally.ratio("a million rows / plain script", ours[rows].seconds / plain[rows].seconds, 3)
    tally.ratio("a million rows, GB", ours[rows].gigabytes, 4)
    tally.ratio("ten times the rows", ours[rows].seconds / ours[100_000].seconds, 12)


def sources(scratch: Path, tally: Tally) -> None:
    costs = {}
    for count in (50, 500):
        cost = pozzolan(*TO_WAREHOUSE, generated_workspace(scratch / str(count), 40 * count, count))
        costs[count] = tally.time(f"{count} sources", "first run to the warehouse", cost)
    tally.ratio("ten times the sources", costs[500].seconds / costs[50].seconds, 12)


def models(scratch: Path, tally: Tally) -> None:
    smaller = None
    for rows in (10_000, 100_000, 1_000_000):
        workspace, data = generated_workspace(scratch / str(rows), rows), f"{rows:,} rows"
        full = tally.time(data, "first full run", pozzolan(*CONCRETE, "-w", workspace))
        if smaller:
            tally.ratio(f"{data}: full run / that on a tenth", full.seconds / smaller.seconds, 12)
            _built(data, workspace, tally, full, CONCRETE)
        smaller = full


def _built(data: str, workspace: Path, tally: Tally, full: Cost, run: tuple[str, ...]) -> None:
    """Time all that can be asked of a built workspace, and the ratios that hold at every size."""
    idle = tally.time(data, "run, nothing changed", pozzolan(*run, "-w", workspace))
    costs = {what: tally.time(data, what, cost) for what, cost in every_interface(workspace)}
    duckdb = python("-c", "import duckdb", repeats=9)
    libraries = python("-c", "import sklearn, lightgbm", repeats=5)
    tally.ratio(f"{data}: idle run / full run", idle.seconds / full.seconds, 0.1)
    tally.ratio(f"{data}: sql / import duckdb", costs["sql"].seconds / duckdb.seconds, 4)
    tally.ratio(f"{data}: predict one / imports", costs["predict one"].seconds / libraries.seconds, 1.5)
    tally.ratio(f"{data}: batch predict / bare models", in_new_process(batch_to_bare_models, workspace), 2)


PARTS = {part.__name__: part for part in (demo, catalogue, tables, sources, models)}
