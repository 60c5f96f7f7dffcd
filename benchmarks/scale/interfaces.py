"""Timing one built workspace through the command line, Python and the app."""

import shutil
import timeit
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import pozzolan as api
from benchmarks.scale.commands import Cost, pozzolan
from benchmarks.scale.pages import page_seconds
from ingest.simulated import draw_records

LIMIT = "compressive_strength_mpa>=40"
QUERY = "select study, avg(compressive_strength_mpa) from concrete group by all limit 10"
BATCH_ROWS = 20_000


def every_interface(workspace: Path) -> Iterator[tuple[str, Cost]]:
    yield from _commands(workspace)
    for prefix, measure in (("Python", _call_seconds), ("page", page_seconds)):
        for what, seconds in in_new_process(measure, workspace).items():
            yield f"{prefix}: {what}", Cost(seconds)


def in_new_process(measure: Callable[[Path], Any], workspace: Path) -> Any:
    """So that no cache is warm from an earlier measurement."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(measure, workspace).result()


def _commands(workspace: Path) -> Iterator[tuple[str, Cost]]:
    one, many, at = workspace / "one.csv", workspace / "many.csv", ("-w", workspace)
    draw_records("concrete").head(1).to_csv(one, index=False)
    draw_records("concrete", BATCH_ROWS, seed=1).to_csv(many, index=False)
    yield "check", pozzolan("check", *at)
    yield "sql", pozzolan("sql", QUERY, *at, repeats=5)
    record = api.open(workspace).query("select max(record_id) from concrete").iat[0, 0]
    yield "sql, one record's lineage", pozzolan("sql", f"from lineage where record_id = '{record}'", *at)
    yield "export to Parquet", pozzolan("export", "concrete", workspace / "rows.parquet", *at)
    yield "predict one", pozzolan("predict", "concrete", one, *at, repeats=5)
    yield f"predict {BATCH_ROWS:,}", pozzolan("predict", "concrete", many, "--format", "csv", *at)
    yield "explain one", pozzolan("explain", "concrete", one, *at, repeats=3)
    yield "design", pozzolan("design", "concrete", "--require", LIMIT, *at)
    yield "suggest", pozzolan("suggest", "concrete", "--require", LIMIT, "--output", workspace / "n.csv", *at)
    yield "report, figures kept", pozzolan("report", *at)
    shutil.rmtree(workspace / "build" / "figures")
    yield "report, figures drawn", pozzolan("report", *at)


def _call_seconds(workspace: Path) -> dict[str, float]:
    """The faster of two calls, so with the libraries and models loaded."""
    opened, mix = api.open(workspace), draw_records("concrete").head(1)
    calls = {
        "query": lambda: opened.query(QUERY),
        "predict one": lambda: opened.predict("concrete", mix),
        "explain one": lambda: opened.explain("concrete", mix),
        "age_curve": lambda: opened.age_curve("concrete", mix),
        "nearest": lambda: opened.nearest("concrete", mix),
        "design": lambda: opened.design("concrete", LIMIT),
        "suggest": lambda: opened.suggest("concrete", require=LIMIT),
    }
    return {what: _fastest(call) for what, call in calls.items()}


def batch_to_bare_models(workspace: Path) -> float:
    """The bare models give a mean and a spread, from rows that are featurised already."""
    opened, batch = api.open(workspace), draw_records("concrete", BATCH_ROWS, seed=1)
    models, features = opened.models("concrete").values(), opened.model("concrete").featurise(batch)
    bare = _fastest(lambda: [model.distribution(features).mean for model in models])
    return _fastest(lambda: opened.predict("concrete", batch)) / bare


def _fastest(call: Callable[[], object]) -> float:
    return min(timeit.repeat(call, number=1, repeat=2))
