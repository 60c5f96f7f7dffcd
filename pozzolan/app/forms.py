"""Inputs for the registry's fields, in the user's units, and for files."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pozzolan.app.showing import literal
from pozzolan.app.view import View
from schemas.field import Field

USUAL_AGE = 28.0
NOT_OF_THE_MIX = ("break_load_kn", "reported_co2_kg_m3")  # a sheet may give these, but they are outcomes


def mix_inputs(view: View) -> list[Field]:
    return [field for field in view.family.with_role("input") if field.name not in NOT_OF_THE_MIX]


def field_input(view: View, field: Field, key: str, start: Any = None, label: str = "") -> Any:
    """The value in the field's own unit, or None. It outlasts a change of units or of page."""
    label, key = literal(label or view.units.title(field)), view.key(key, field.name)
    if field.choices:
        first = field.choices.index(start) if start in field.choices else None
        return st.selectbox(
            label, field.choices, first, placeholder="not given", key=key, persist_state="session"
        )
    if field.kind == "text":
        text = st.text_input(label, start or "", placeholder="not given", key=key, persist_state="session")
        return text.strip() or None
    return _number_input(view, field, label, key, start)


def _number_input(view: View, field: Field, label: str, key: str, start: float | None) -> float | None:
    """The exact value is kept under `key`. Each system of units has a box of its own, which rounds it."""
    if start is not None:
        st.session_state.setdefault(key, start)
    value, widget = st.session_state.get(key), f"{key}-{view.units.name}"
    shown = None if value is None else float(f"{view.units.shown(field, value):.5g}")
    st.session_state.setdefault(widget, shown)
    blank = "none" if field.blank == "zero" else "not given"
    step = _step(view.units.shown(field, start or 0.0))
    typed = st.number_input(label, value=None, step=step, format="%g", key=widget, placeholder=blank)
    if typed != shown:
        st.session_state[key] = None if typed is None else view.units.canonical(field, typed)
    return st.session_state.get(key)


def choose_fields(
    view: View, label: str, fields: Sequence[Field], key: str, placeholder: str, start: Sequence[str] = ()
) -> list[Field]:
    titles = {field.name: view.units.title(field) for field in fields}
    names = st.multiselect(
        label,
        titles,
        start,
        titles.__getitem__,
        key=view.key(key),
        placeholder=placeholder,
        persist_state="session",
    )
    return [view.family.field(name) for name in names]


def choose_lab(view: View, labs: Sequence[str]) -> str | None:
    return st.selectbox(
        "Lab or study",
        labs,
        None,
        key=view.key("lab"),
        placeholder="Any other lab",
        help="Labs differ. Naming one that is in the data corrects for it, and narrows the interval.",
        persist_state="session",
    )


@contextmanager
def saved(upload: UploadedFile) -> Iterator[Path]:
    """The upload as a file of the same name, for as long as the block lasts."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / PureWindowsPath(upload.name).name  # which drops folders of either kind
        path.write_bytes(upload.getvalue())
        yield path


def _step(size: float) -> float:
    return 10.0 ** (math.floor(math.log10(abs(size))) - 1) if size else 1.0
