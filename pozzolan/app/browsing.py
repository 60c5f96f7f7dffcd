"""A family's results: plotted by source, and traced to their cells."""

from functools import lru_cache

import pandas as pd
import streamlit as st

from pozzolan.app import charts
from pozzolan.app.showing import MOST_ROWS_DOWNLOADED, aside, download, grid, notice, part
from pozzolan.app.view import View
from pozzolan.export import export_tables
from pozzolan.report.tables import headed
from pozzolan.sheets import workbook_bytes

MOST_ROWS = 5000
CELLS = """
    select field, text as as_written, unit, nullif(qualifier, '') as qualifier, file, sheet, cell, header
    from lineage where record_id = ? and family = ? order by file, sheet, length(cell), cell
"""


def show(view: View) -> None:
    family, workspace = view.family, view.workspace
    if not view.records:
        notice(f"{family.label} has no results yet. Add a sheet, then run the pipeline.")
        return
    sources = workspace.query("from sources where family = ? and records > 0 order by source", [view.name])
    titles = {field.name: view.units.title(field) for field in family.fields if field.kind == "number"}
    left, middle, right = st.columns(3)
    chosen = left.multiselect("Sources", sources["source"], placeholder="All", key=view.key("sources"))
    names = tuple(chosen or sources["source"])
    rows, total = _sample(view, names), int(sources.loc[sources["source"].isin(names), "records"].sum())
    given = [name for name in dict.fromkeys([*family.features, *titles]) if name in rows and name in titles]
    if not given:
        notice("These sources have no numbers that passed the checks. See Sources and quality.")
        return
    first = next((given.index(name) for name in family.targets if name in given), 0)
    x = middle.selectbox("Across", given, 0, titles.__getitem__)
    y = right.selectbox("Up", given, first, titles.__getitem__)
    if rows["simulated"].any():
        notice("Sources marked as simulated are made-up records, not measurements.", "warning")
    sampled = f"A sample of {MOST_ROWS:,} of {total:,} results. " if len(rows) == MOST_ROWS < total else ""
    aside(f"{sampled}Click a point or tick a row, to see the cells that it came from and whom to cite.")
    by_name = sources.set_index("source")
    for record in _plot(view, rows, x, y)[-1:]:
        _trace(view, rows.loc[record].dropna(), by_name)
    for position in _list(view, rows, key=view.key("rows", hash((view.snapshot, *chosen)))):
        _trace(view, rows.iloc[position].dropna(), by_name)
    if total > MOST_ROWS_DOWNLOADED:
        aside(f"These are too many to download here. `pozzolan export {family.name}` writes them to a file.")
        return
    download(
        "These sources' results (Excel)",
        lambda: workbook_bytes(export_tables(workspace, family, chosen)),
        f"{family.name}.xlsx",
    )


@lru_cache(maxsize=4)
def _sample(view: View, sources: tuple[str, ...]) -> pd.DataFrame:
    sample = f"from {view.name} where source in ?::varchar[] order by hash(record_id) limit {MOST_ROWS}"
    rows = view.workspace.query(f"from ({sample}) order by source, record", [list(sources)])
    return rows.dropna(axis=1, how="all").set_index("record_id", drop=False)


def _plot(view: View, rows: pd.DataFrame, across: str, up: str) -> list[str]:
    x, y, units = view.family.field(across), view.family.field(up), view.units
    kind = (" (" + rows["form"] + ")").fillna("") if "form" in rows else ""  # bulk glass is not fibre
    points = {
        "x": units.shown(x, rows[across]),
        "y": units.shown(y, rows[up]),
        "source": rows["source"].where(~rows["simulated"], "(simulated) " + rows["source"]) + kind,
        "record": rows["record_id"],
    }
    return charts.scatter(
        pd.DataFrame(points).dropna().reset_index(drop=True), units.title(x), units.title(y)
    )


def _list(view: View, rows: pd.DataFrame, key: str) -> list[int]:
    family = view.family
    leading = ["record_id", "study", "mix", *family.targets, *family.main_inputs, "simulated", "flags"]
    columns = [name for name in dict.fromkeys([*leading, *family.by_name]) if name in rows]
    listed = view.units.table(family, rows[columns]).reset_index(drop=True)
    listed = listed.rename(columns={"record_id": "Record", "simulated": "Simulated", "flags": "Flags"})
    return grid(listed, height=300, key=key, on_select="rerun", selection_mode="single-row").selection.rows


def _trace(view: View, row: pd.Series, sources: pd.DataFrame) -> None:
    source = sources.loc[row["source"]].dropna()
    said = {"Record": row["record_id"], "Citation": row.get("citation"), "Flags": row.get("flags")}
    said |= {
        word: source.get(name)
        for word, name in (("Credit", "credit"), ("Licence", "licence"), ("From", "url"))
    }
    part("sentences", [f"{name}: {text}" for name, text in said.items() if text])
    cells = view.workspace.query(CELLS, [row["record_id"], view.name]).dropna(axis=1, how="all")
    fields = [view.family.field(name) for name in cells["field"]]
    cells["field"] = [field.label for field in fields]
    cells.insert(1, "value", [view.units.text(f, row[f.name], 5) if f.name in row else "" for f in fields])
    part("grid", headed(cells))
