"""Adding a sheet: see how it was read, correct that, and keep it."""

from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from ingest.column_units import fits
from ingest.drafting import Draft
from ingest.template import template_bytes
from ml.model.encoding import AGE
from pozzolan import Workspace
from pozzolan.app import runs
from pozzolan.app.forms import choose_fields, field_input, saved
from pozzolan.app.remedies import ABOUT_MAPPINGS
from pozzolan.app.showing import aside, download, notice, notices, part, problems_explained
from pozzolan.app.view import View
from pozzolan.checking import Check
from pozzolan.report.tables import headed
from schemas.units import UNITS

MOST_CELLS = 20
LEAVE_OUT = ""
IN_DOUBT = ("ambiguous", "unsure")
DECIMALS = {"": "Work it out", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}


def show(view: View) -> None:
    added = st.session_state.setdefault("added", [])
    # A new key empties the uploader once its file has been added.
    upload = st.file_uploader(f"A sheet of results for {view.family.label}", key=f"sheet-{len(added)}")
    if upload:
        _review(view, upload)
        return
    if added and added[-1][0] == view.snapshot:  # no run has taken it in yet
        show_check(added[-1][1])
    aside("Excel, OpenDocument, CSV or Parquet, laid out as it is. You will see how each column was read.")
    download("Blank template", lambda: template_bytes(view.family), f"{view.name}_template.xlsx")


def show_check(check: Check, done: str = "Added") -> None:
    for source in check.sources.itertuples():
        notice(
            f"{done} {source.source}: {source.records:,} results from {source.rows_kept:,} rows; "
            f"{source.rows_quarantined:,} in quarantine. Run the pipeline to use it.",
            "done",
        )
    if len(check.quarantine):
        part("grid", headed(check.quarantine.filter(["cell", "text", "rule", "remedy"])), (), MOST_CELLS)
        aside(ABOUT_MAPPINGS)


def _review(view: View, upload: UploadedFile) -> None:
    key = f"draft-{upload.file_id}"
    reading, settings = st.columns([2, 1], gap="large")
    with settings:
        correcting = st.container()
        with st.expander("Credit, sheet and number format"):
            name = st.text_input("Name of the source", Path(upload.name).stem, key=f"{key}-name")
            about = {
                "credit": st.text_input("Whom to credit", key=f"{key}-credit"),
                "licence": st.text_input("Licence", key=f"{key}-licence"),
                "simulated": st.checkbox("These results are simulated", key=f"{key}-simulated"),
            }
            sheet = st.text_input("Sheet of the workbook", key=f"{key}-sheet", placeholder="Find it")
            encoding = st.text_input("Encoding", key=f"{key}-encoding", placeholder="Find it")
            decimal = st.selectbox("Decimal mark", DECIMALS, 0, DECIMALS.__getitem__, key=f"{key}-decimal")
    with reading, problems_explained():
        opening = {"sheet": sheet or None, "encoding": encoding.strip() or None}
        drafted = partial(_draft, view.workspace, view.name, upload.file_id, upload, **opening)
        with correcting:
            columns = _corrections(view, drafted(), f"{key}-{sheet}-{encoding}")
            constants = _constants(view, key)
        draft = drafted(columns=columns, constants=constants, decimal=decimal, **about)
        _show_reading(view, draft)
        with settings, problems_explained():
            if st.button("Add this source", type="primary", disabled=bool(draft.questions)):
                with saved(upload) as path:
                    check = view.workspace.add_draft(path, draft, name)
                st.session_state["added"].append((view.snapshot, check))
                runs.forget(view)
                st.rerun()


@st.cache_resource(max_entries=4, show_spinner="Reading the sheet")
def _draft(_workspace: Workspace, family: str, file_id: str, _upload: UploadedFile, **choices: Any) -> Draft:
    with saved(_upload) as path:
        return _workspace.draft(path, family, **choices)


def _show_reading(view: View, draft: Draft) -> None:
    columns, fields = draft.columns, view.family.by_name
    if unsettled := columns.loc[columns["status"] == "ambiguous", "column"].tolist():
        notice(
            f"Say on the right what these columns hold, and in what unit: {', '.join(unsettled)}.", "warning"
        )
    elif draft.questions:
        notice(
            f"No column of numbers is known for {view.family.label}. "
            "Choose another material on the left, or say on the right what the columns hold.",
            "warning",
        )
    elif unread := columns.loc[columns["field"].isna(), "column"].tolist():
        notice(f"These columns will be left out, unless you correct them on the right: {', '.join(unread)}.")
    notices(draft.notes)
    read_as = [
        "" if pd.isna(name) else fields[name].label + ("" if pd.isna(age) else f" at {age:g} d")
        for name, age in columns[["field", "age_days"]].to_numpy()
    ]
    shown = columns.assign(read_as=read_as)[["column", "example", "read_as", "unit", "status", "note"]]
    part("grid", headed(shown), (), len(shown))


def _corrections(view: View, draft: Draft, key: str) -> dict[str, Any]:
    """Only what the user has said. Those in doubt are asked about; any other column can be added to them."""
    columns, fields = draft.columns.drop_duplicates("column").set_index("column"), view.family.reported
    in_doubt = columns.index[columns["status"].isin(IN_DOUBT)].tolist()
    headers = st.multiselect(
        "Columns to correct", columns.index, in_doubt, key=view.key(key), placeholder="Choose a column"
    )
    titles = {LEAVE_OUT: "Leave it out"} | {field.name: field.title for field in fields}
    corrections: dict[str, Any] = {}
    for header in headers:
        likely, own = draft.choices.get(header, []), view.key(key, header)
        with st.container(border=True, gap="xsmall"):
            st.text(header)
            options = list(dict.fromkeys([*dict(likely), *titles]))
            name = st.selectbox("It holds", options, None, titles.__getitem__, key=own, placeholder="Choose")
            if name == LEAVE_OUT:
                corrections[header] = None
            elif name:
                drafted = columns.loc[header].dropna()
                units = {unit for field, unit in likely if field == name} or {drafted.get("unit")}
                unit = units.pop() if len(units) == 1 else None  # between MPa and ksi, only the user knows
                corrections[header] = _details(view, name, unit, drafted.get("age_days"), f"{own}-{name}")
    return corrections


def _details(view: View, name: str, unit: str | None, age: float | None, key: str) -> tuple[Any, ...]:
    field = view.family.field(name)
    units = [other for other in dict.fromkeys([field.unit, *UNITS]) if field.unit and fits(other, field)]
    with st.container(horizontal=True):
        # With no unit chosen, the one in the header counts.
        first = units.index(unit) if unit in units else None
        unit = None
        if units:
            unit = st.selectbox("In", units, first, key=f"{key}-unit", placeholder="As the sheet says")
        if field.role == "target" and AGE in view.family.by_name:
            age = st.number_input(
                "At age (days)", 0.01, value=age, key=f"{key}-age", placeholder="As the row says"
            )
            return name, unit, age
    return name, unit, None


def _constants(view: View, key: str) -> dict[str, Any]:
    fields = view.family.with_role("identity", "input")
    chosen = choose_fields(
        view, "Constants: the same in every row", fields, f"{key}-same", "Such as the age or the specimen"
    )
    given = {field.name: field_input(view, field, key) for field in chosen}
    return {name: value for name, value in given.items() if value is not None}
