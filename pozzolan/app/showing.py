"""Putting things on the page. Streamlit reads most text as Markdown, so users' text goes through here."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib.resources import files
from typing import Any

import pandas as pd
import streamlit as st

from pozzolan import PozzolanError
from pozzolan.app.remedies import for_the_app
from pozzolan.report.markup import templates
from pozzolan.report.tables import Table
from pozzolan.sheets import csv_bytes, workbook_bytes

MOST_ROWS_SHOWN, MOST_ROWS_DOWNLOADED = 10_000, 100_000
MOST_ROWS_UNSCROLLED = 16
UNEXPECTED = "Something went wrong in Pozzolan. The details are in the terminal that started the app."


def style() -> None:
    st.html(_styles())


def part(name: str, *arguments: object) -> None:
    """One of the report's escaping macros."""
    st.html(str(getattr(templates.get_template("parts.html").module, name)(*arguments)))


def notice(text: str, kind: str = "note") -> None:
    """`kind` is note, warning, error or done."""
    part("notice", text, kind)


def notices(texts: Iterable[str], kind: str = "note") -> None:
    """Messages from the workspace, if there are any, as one notice."""
    if joined := "\n".join(texts):
        notice(for_the_app(joined), kind)


def sentences(texts: Iterable[str]) -> None:
    """Messages from the workspace, as a list in small print."""
    part("sentences", map(for_the_app, texts))


def aside(text: str) -> None:
    part("aside", text)


def literal(text: str) -> str:
    """For a widget's label, which is always Markdown. The joiners break up addresses and emoji codes."""
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: "\\" + mark[0] + "\u2060" * (mark[0] in ":.@"), text)


def grid(rows: pd.DataFrame, **options: Any) -> Any:
    """A table to scroll and sort. Its cells are drawn as plain text."""
    shown = st.dataframe(rows.head(MOST_ROWS_SHOWN), hide_index=True, placeholder="", **options)
    if len(rows) > MOST_ROWS_SHOWN:
        aside(f"The first {MOST_ROWS_SHOWN:,} rows are shown.")
    return shown


def table(listed: Table) -> None:
    st.subheader(listed.title)
    if listed.caption:
        aside(listed.caption)
    if len(listed.rows) <= MOST_ROWS_UNSCROLLED:
        part("grid", listed.rows, listed.links)
    else:
        grid(listed.rows)


def downloads(name: str, tables: dict[str, pd.DataFrame], file_stem: str) -> None:
    """A workbook of all the tables, and a CSV file of the first. Each is made when it is asked for."""
    with st.container(horizontal=True):
        for kind, ending, content in (
            ("Excel", "xlsx", partial(workbook_bytes, tables)),
            ("CSV", "csv", partial(csv_bytes, next(iter(tables.values())))),
        ):
            download(f"{name} ({kind})", content, f"{file_stem}.{ending}")


def download(label: str, content: Any, file_name: str) -> None:
    st.download_button(
        label, content, file_name, key=f"download-{file_name}", on_click="ignore", icon=":material/download:"
    )


@contextmanager
def open_tab(titles: Iterable[str], key: str) -> Iterator[str]:
    """Draw tabs, and enter the one that is open. The others are not filled, and so cost nothing."""
    names = list(titles)
    tabs = dict(zip(names, st.tabs(names, key=key, on_change="rerun"), strict=True))
    title = next(name for name, tab in tabs.items() if tab.open)
    with tabs[title]:
        yield title


def link_to_data() -> None:
    st.page_link("screens/data.py", label="Go to Data", icon=":material/arrow_forward:")


@contextmanager
def problems_explained() -> Iterator[None]:
    """End this part of the page with a message, and let the rest be drawn."""
    try:
        yield
    except PozzolanError as error:
        notices([str(error)], "error")
    except OSError as error:
        notice(f"{error.strerror or error}: {error.filename or 'the workspace'}.", "error")
    except Exception:
        logging.getLogger("pozzolan.app").exception("A page failed")
        notice(UNEXPECTED, "error")


@cache
def _styles() -> str:
    sheets = files("pozzolan.report") / "templates/parts.css", files("pozzolan.app") / "style.css"
    return f"<style>{''.join(sheet.read_text(encoding='utf-8') for sheet in sheets)}</style>"
