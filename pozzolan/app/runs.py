"""Running the pipeline in a process of its own, so that it goes on whatever the user clicks."""

import os
import subprocess
import sys
from pathlib import Path

import streamlit as st

from pozzolan.app.remedies import for_the_app
from pozzolan.app.showing import aside, download, notice
from pozzolan.app.view import View

EFFORTS = {
    "quick": "Quick: a first look",
    "standard": "Standard",
    "paper": "Paper: the published protocols too (slow)",
}
LINES_SHOWN = 8
USERS_MISTAKE = 2  # as an exit status


class Run:
    def __init__(self, workspace: Path, log: Path, options: list[str]) -> None:
        self.log, self.stopped = log, False
        log.parent.mkdir(exist_ok=True)
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "pozzolan", "run", "-w", str(workspace), *options],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            )

    @property
    def is_going(self) -> bool:
        return self.process.poll() is None

    def lines(self) -> list[str]:
        return self.log.read_text("utf-8", "replace").splitlines() if self.log.exists() else []

    def stop(self) -> None:
        self.stopped = True
        self.process.terminate()


_latest: dict[Path, Run] = {}  # by workspace, for every browser tab


def show(view: View) -> None:
    run = _latest.get(view.workspace.path)
    if run and run.is_going:
        _progress(run)
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        effort = st.selectbox(
            "Effort", EFFORTS, 1, EFFORTS.__getitem__, key="effort", width=300, persist_state="session"
        )
        scopes = {f"{view.family.label} only": ["--family", view.name], "Every material": []}
        scope = st.selectbox("What to run", scopes, key=view.key("scope"), width=220, persist_state="session")
        if st.button("Run the pipeline", type="primary", icon=":material/play_arrow:"):
            log = view.workspace.folder.build / "app-run.log"
            _latest[view.workspace.path] = Run(view.workspace.path, log, ["--effort", effort, *scopes[scope]])
            st.rerun()
        if (report := view.workspace.folder.reports / "report.html").exists():
            download("Report", report.read_bytes, "report.html")
    if run:
        _outcome(run)
    else:
        aside(
            "A run reads the sources, trains models, designs mixes and writes the report, where out of date."
        )


def forget(view: View) -> None:
    """Once the sources change, the last run's outcome would mislead."""
    if (run := _latest.get(view.workspace.path)) and not run.is_going:
        del _latest[view.workspace.path]


@st.fragment(run_every=1)
def _progress(run: Run) -> None:
    if not run.is_going:
        st.rerun()
    notice("The pipeline is running. The other pages show the last run until it ends.")
    st.code("\n".join(run.lines()[-LINES_SHOWN:]) or "Starting", language=None)
    st.button("Stop", on_click=run.stop)


def _outcome(run: Run) -> None:
    code, lines = run.process.returncode, run.lines()
    if run.stopped:
        notice("The run was stopped. Nothing is lost, and the next run carries on from there.", "warning")
        return
    if code == 0:
        notice("The run has finished. Predict, Design and Models now use it.", "done")
    elif code != USERS_MISTAKE:
        notice(f"The run ended unexpectedly. Run it again; the details are in {run.log}.", "error")
        return
    else:
        notice("The run did not finish. Put right what it says here, and run again.", "error")
    if summary := [line for line in lines if not line.startswith("[")]:
        st.code(for_the_app("\n".join(summary)), language=None)
