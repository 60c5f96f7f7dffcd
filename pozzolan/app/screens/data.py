"""Data: add sheets, run the pipeline, and see what came of them."""

from functools import lru_cache

import streamlit as st

from ingest.sources import list_sources
from pozzolan.app import adding, browsing, runs
from pozzolan.app.forms import saved
from pozzolan.app.remedies import ABOUT_MAPPINGS
from pozzolan.app.showing import (
    MOST_ROWS_SHOWN,
    aside,
    grid,
    notice,
    open_tab,
    part,
    problems_explained,
    table,
)
from pozzolan.app.view import View, current
from pozzolan.report.quality import quality_tables
from pozzolan.report.tables import Table, headed

CELLS = f"select * exclude family from quarantine where family = ? order by all limit {MOST_ROWS_SHOWN + 1}"


def quality(view: View) -> None:
    tables = _quality_tables(view)
    for name, listed in tables.items():
        table(listed)
        if name == "quarantine":
            aside(ABOUT_MAPPINGS)
            with st.expander("Every cell in quarantine"):
                grid(headed(view.workspace.query(CELLS, [view.name])))
    if not tables:
        notice("What was kept, quarantined and flagged is shown here after a run.")
    sources = list_sources(view.workspace.folder.sources)
    if names := [source.name for source in sources if source.family in (view.name, None)]:
        _change_a_source(view, names)


@lru_cache(maxsize=4)
def _quality_tables(view: View) -> dict[str, Table]:
    return quality_tables(view.workspace, view.name) if view.snapshot.is_built else {}


def _change_a_source(view: View, names: list[str]) -> None:
    st.subheader("Correct or remove a source")
    if not (name := st.selectbox("Source", names, None, width=400)):
        return
    upload = st.file_uploader("A corrected file, with the same columns", key=f"corrected-{name}")
    with st.container(horizontal=True):
        replace, remove = st.button("Replace its file", disabled=not upload), st.button("Remove it")
    if replace and upload:
        with saved(upload) as path:
            adding.show_check(view.workspace.replace(name, path), "Replaced")
        runs.forget(view)
    if remove:
        kept = view.workspace.remove(name)
        notice(f"{name} was moved to {kept}. Run the pipeline to drop its results.", "done")
        aside(f"`pozzolan restore {name}` brings it back.")
        runs.forget(view)


def public_data(view: View) -> None:
    entries = view.workspace.catalog()
    entries = entries[entries["family"] == view.name].drop(columns="family")
    aside("Published data sets, each downloaded from its own address when you add it. Mind their licences.")
    names = st.multiselect("Public data to add", entries["name"], key=view.key("public"))
    if st.button("Download and add", disabled=not names):
        with st.spinner("Downloading"):
            added = view.workspace.add_from_catalog(names)
        notice(f"Added {', '.join(added)}. Run the pipeline to use it.", "done")
        runs.forget(view)
    if not view.records and st.button("Try it on simulated sheets instead"):
        view.workspace.add_simulated(view.name)
        notice("Added simulated labs' sheets. Run the pipeline to use them.", "done")
        runs.forget(view)
    part("grid", headed(entries.drop(columns="url")))


def show(view: View) -> None:
    st.title("Data")
    running = st.container(border=True)
    parts = {
        "Add a sheet": adding.show,
        "Browse": browsing.show,
        "Sources and quality": quality,
        "Public data": public_data,
    }
    with open_tab(parts, "data") as title, problems_explained():
        parts[title](view)
    with running:
        runs.show(view)


if __name__ == "__main__":
    show(current())
