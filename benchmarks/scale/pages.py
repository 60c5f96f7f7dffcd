"""What the app's pages cost: `python -m benchmarks.scale.pages WORKSPACE`.

Streamlit's test runner runs the app's own script, so the browser's drawing is not counted.
"""

import logging
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

import pandas as pd
from streamlit.testing.v1 import AppTest

from benchmarks.timing import finish, print_table
from pozzolan.app.first_mix import typical_mix

MOST_RATIO = 5
CHANGES = 15
PAGES = {  # the script, and the tabs that are open on it
    "Data, add": ("data", {"data": "Add a sheet"}),
    "Data, browse": ("data", {"data": "Browse"}),
    "Data, quality": ("data", {"data": "Sources and quality"}),
    "Predict": ("predict", {}),
    "Design": ("design", {}),
    "Models": ("models", {}),
    "SQL": ("sql", {}),
}
IMPORTED_LATE = ("ml.model.storage", "ml.design.stage", "lightgbm")


def page_seconds(workspace: Path) -> dict[str, float]:
    """The first view of each page for concrete, and a rerun. Call it once: caches outlive it."""
    for module in (*IMPORTED_LATE, *(f"pozzolan.app.screens.{script}" for script, _ in PAGES.values())):
        import_module(module)
    seconds = {}
    with _app_on(workspace) as app:
        app.selectbox(key="family").select("concrete").run()
        for name, (script, tabs) in PAGES.items():
            app.switch_page(f"screens/{script}.py")
            for visit in ("first view", "rerun"):
                start = time.perf_counter()
                _run(app, tabs)
                seconds[f"{name}: {visit}"] = time.perf_counter() - start
                _refuse_errors(app)
    return seconds


def predict_ratios(workspace: Path) -> pd.DataFrame:
    """Changing one input on Predict, for each trained family and each panel under the prediction.

    The ratio is that rerun, less the rerun of a script with one input and nothing else, over one bare
    `model.predict` on the same mix. All are CPU medians.
    """
    rows = []
    with _app_on(workspace) as app:
        empty = AppTest.from_string("import streamlit as st\nst.number_input('Input', value=1.0)").run()
        opened = app.session_state["view"].workspace
        app.switch_page("screens/predict.py")
        for family in opened.query("select distinct family from models order by 1")["family"]:
            app.selectbox(key="family").select(family).run()
            model, mix = opened.model(family), pd.DataFrame([typical_mix(app.session_state["view"])])
            for panel in [tab.label for tab in app.tabs if tab.label not in ("One mix", "Many mixes")]:
                times = _in_turn(
                    bare_ms=lambda model=model, mix=mix: model.predict(mix),
                    empty_ms=lambda: _change(empty, {}),
                    change_ms=lambda panel=panel: _change(app, {"panel": panel}),
                )
                _refuse_errors(app)
                ratio = (times["change_ms"] - times["empty_ms"]) / times["bare_ms"]
                rows.append({"family": family, "panel": panel, **times, "ratio": ratio})
    return pd.DataFrame(rows)


@contextmanager
def _app_on(workspace: Path) -> Iterator[AppTest]:
    logging.disable(logging.WARNING)  # the test runner warns twice on every rerun
    with patch.dict(os.environ, POZZOLAN_WORKSPACE=str(workspace)):
        yield AppTest.from_file(str(files("pozzolan.app") / "main.py"), default_timeout=300).run()


def _run(app: AppTest, tabs: dict[str, str]) -> None:
    for key, tab in tabs.items():  # the runner does not send back which tab is open
        app.session_state[key] = tab
    app.run()


def _refuse_errors(app: AppTest) -> None:
    if errors := [part.proto.body for part in app.get("html") if "notice error" in part.proto.body]:
        raise RuntimeError(f"The page shows an error, so its time means nothing: {errors[0]}")


def _change(app: AppTest, tabs: dict[str, str]) -> None:
    """To a value not seen before, so that no cache can answer."""
    box = next(box for box in app.number_input if box.value)
    box.set_value(round(box.value * 0.9998, 5))
    _run(app, tabs)


def _in_turn(**tasks: Callable[..., Any]) -> dict[str, float]:
    """Taking turns, so that a busy moment slows all alike."""
    times: dict[str, list[float]] = {name: [] for name in tasks}
    for _ in range(CHANGES):
        for name, task in tasks.items():
            start = time.process_time()
            task()
            times[name].append(1000 * (time.process_time() - start))
    return {name: median(values) for name, values in times.items()}


if __name__ == "__main__":
    path = Path(sys.argv[1] if len(sys.argv) > 1 else "demo")
    print_table("Pages", [{"page": page, "seconds": taken} for page, taken in page_seconds(path).items()])
    table = predict_ratios(path)
    print_table("Changing one input on the Predict page", table)
    finish({f"at most {MOST_RATIO} bare model calls plus an empty rerun": table["ratio"].max() <= MOST_RATIO})
