"""What the user is looking at: which workspace, family and units, as of which run."""

import os
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

import pandas as pd
import streamlit as st

import pozzolan
from pozzolan.app.showing import aside, link_to_data, notice, notices
from pozzolan.report.display import Units
from schemas.family import Family
from warehouse.folder import Folder


@dataclass(frozen=True)
class Snapshot:
    """Equal to another until a run publishes or a setting changes, which makes it a key for caches."""

    path: Path
    stamp: tuple[tuple[int, int], ...]
    workspace: pozzolan.Workspace = field(compare=False)
    is_built: bool


@dataclass(frozen=True)
class View:
    snapshot: Snapshot
    name: str
    units: Units
    family: Family = field(compare=False)

    @property
    def workspace(self) -> pozzolan.Workspace:
        return self.snapshot.workspace

    @property
    def records(self) -> int:
        return int(_contents(self.snapshot)["records"].get(self.name, 0))

    @property
    def is_trained(self) -> bool:
        return bool(_contents(self.snapshot)["is_trained"].get(self.name, False))

    def key(self, *parts: object) -> str:
        """Each family's widgets keep their own values."""
        return "-".join(map(str, (self.name, *parts)))


def choose() -> None:
    """Draw the sidebar, and remember what it says for the page."""
    folder = Folder(os.environ.get("POZZOLAN_WORKSPACE", "."))
    watched = (folder.published, folder.factors, folder.settings_file)
    files = [path.stat() for path in watched if path.exists()]
    snapshot, families = _open(folder.root, tuple((file.st_mtime_ns, file.st_size) for file in files))
    try:
        filled = list(_contents(snapshot).index)
    except pozzolan.PozzolanError as error:  # a damaged warehouse must not hide the button that rebuilds it
        notices([str(error)], "error")
        snapshot, filled = replace(snapshot, is_built=False), []
    st.session_state.setdefault("family", [*filled, *families][0])
    with st.sidebar:
        name = st.selectbox("Material", families, format_func=lambda name: families[name].label, key="family")
        system = st.radio("Units", ("SI", "US"), horizontal=True, key="units")
        aside(f"Workspace: {folder.root.name}")
    st.session_state["view"] = View(snapshot, name, Units(us=system == "US"), families[name])


def current() -> View:
    return st.session_state["view"]


def say_how_to_get_a_model(view: View) -> None:
    if view.records:
        skipped = "select note from run_notes where family = ? and stage = 'models'"
        reasons = view.workspace.query(skipped, [view.name])["note"].tolist()
        remedy = "Add more results and run again." if reasons else "Run the pipeline to train one."
        notice("\n".join([f"{view.family.label} has results, but no model yet. {remedy}", *reasons]))
    else:
        notice(
            f"{view.family.label} has no results yet. Add a sheet and run the pipeline, "
            "or choose another material on the left."
        )
    link_to_data()


@lru_cache(maxsize=2)
def _open(path: Path, stamp: tuple[tuple[int, int], ...]) -> tuple[Snapshot, dict[str, Family]]:
    workspace = pozzolan.open(path)
    folder = workspace.folder
    return Snapshot(path, stamp, workspace, folder.published.exists()), folder.families


@lru_cache(maxsize=2)
def _contents(snapshot: Snapshot) -> pd.DataFrame:
    """The families that have records, the fullest first."""
    if not snapshot.is_built:
        return pd.DataFrame(columns=["records", "is_trained"])
    counts = """
        select *, family in (select family from models) as is_trained
        from (select family, sum(records) as records from sources where records > 0 group by family)
        order by is_trained desc, records desc, family
    """
    return snapshot.workspace.query(counts).set_index("family")
