"""Design: the best mixes for given limits, and the next ones to test."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any
from uuid import uuid4

import streamlit as st

from pozzolan.app import asking, fronts
from pozzolan.app.forms import saved
from pozzolan.app.showing import aside, downloads, notice, open_tab, part, problems_explained, sentences
from pozzolan.app.view import View, current, say_how_to_get_a_model
from pozzolan.report.recipes import side_by_side

BEST, NEXT = "Best mixes", "Next mixes to test"


def best_mixes(view: View, request: dict[str, Any]) -> None:
    if not view.is_trained:
        say_how_to_get_a_model(view)
        aside("With no data yet, Next mixes to test gives you a first batch to cast.")
        return
    asked = (view.snapshot, request)
    if found := _on_demand(view, "Design", asked, lambda: view.workspace.design(view.name, **request)):
        fronts.show(view, *found)


def next_mixes(view: View, request: dict[str, Any]) -> None:
    aside("The mixes whose results would teach most about meeting these limits. No data is needed.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        count = st.number_input("How many", 1, 50, 6, width=160)
        explore = st.checkbox("Go beyond the tested ranges")
    with st.expander("Mixes that are cast, but not yet tested"):
        uploads = st.file_uploader("Their sheets", accept_multiple_files=True, key=view.key("pending"))

    def suggest() -> Any:
        with ExitStack() as stack:
            pending = [stack.enter_context(saved(upload)) for upload in uploads]
            return view.workspace.suggest(view.name, count, pending=pending, explore=explore, **request)

    asked = (request, count, explore, [upload.file_id for upload in uploads])
    if found := _on_demand(view, "Suggest", asked, suggest):
        sheet, notes = found[0].sheet, found[0].notes
        if "learned_from" in sheet:
            notice("These suggestions rest on SIMULATED records, not on measurements.", "warning")
        aside("These are experiments: some are expected to miss the limits.")
        with st.expander("How they were chosen"):
            sentences(notes)
        downloads("Sheet to fill in", {"Mixes": sheet}, f"{view.name}_next_mixes")
        mixes = sheet.drop_duplicates("mix", keep="last")
        part("recipes", side_by_side(mixes, view.family, view.units))
        aside("Write the results into that sheet, and add it on the Data page as it is.")


def _on_demand(view: View, verb: str, asked: object, work: Callable[[], Any]) -> tuple[Any, str] | None:
    """The answer and a key of its own. An answer is never shown beside a request other than its own."""
    slot = view.key("answer", verb)
    if st.button(verb, type="primary"):
        st.session_state.pop(slot, None)
        with st.spinner("Searching"):
            st.session_state[slot] = asked, work(), uuid4().hex
    if slot not in st.session_state:
        notice(f"Set the limits on the left, then press {verb}.")
    elif st.session_state[slot][0] != asked:
        notice(f"The request or the data has changed. Press {verb} again.")
    else:
        return st.session_state[slot][1:]
    return None


def show(view: View) -> None:
    st.title("Design")
    form, answer = st.columns([1, 2.2], gap="large")
    with form:
        shared, own = asking.ask(view)
    with answer, open_tab((BEST, NEXT), "designing") as title, problems_explained():
        if title == BEST:
            best_mixes(view, shared | own)
        else:
            next_mixes(view, shared)


if __name__ == "__main__":
    show(current())
