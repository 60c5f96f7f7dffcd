"""Models: how good each is, on what evidence, and what drives it."""

from functools import partial

import streamlit as st

from pozzolan.app.showing import download, notice, notices, open_tab, part, sentences, table
from pozzolan.app.view import View, current, say_how_to_get_a_model
from pozzolan.report.figures import Figure, Gallery, as_address, model_figures
from pozzolan.report.findings import accuracy, drivers
from pozzolan.report.sections import notes
from pozzolan.report.tables import result_tables
from pozzolan.report.topics import ACCURACY, DRIVERS, PROTOCOL, SELECTION, by_topic

NEEDS_PAPER_EFFORT = {SELECTION: "selection_front", PROTOCOL: "protocol_scores"}


def show(view: View) -> None:
    st.title("Models")
    if not view.is_trained:
        say_how_to_get_a_model(view)
        return
    family, trained = view.family, view.workspace.query("from models where family = ?", [view.name])
    targets = [family.field(name) for name in family.targets if name in set(trained["target"])]
    field = st.selectbox("Property", targets, format_func=lambda field: field.label, width=340)
    results, simulated = view.workspace.results(view.name, field.name), bool(trained["simulated"].any())
    card = results["model_cards"].iloc[0].dropna()
    cautions = (
        "This model rests on SIMULATED records, not on measurements." if simulated else "",
        "The data has changed since it was trained. Run the pipeline again."
        if trained["stale"].any()
        else "",
        card.get("caution", ""),
    )
    notices(filter(None, cautions), "warning")
    part("accuracy", accuracy(results, field, view.units))

    figures = model_figures(results, family, field.name, simulated)
    topics = by_topic(figures, result_tables(results, family, field.name))
    with open_tab(topics, "topic") as title:
        if title == ACCURACY:
            sentences([card["summary"], *notes(results, family)])
        if title == DRIVERS and (found := drivers(results, family, field, view.units)):
            part("drivers", found)
        if title in NEEDS_PAPER_EFFORT and NEEDS_PAPER_EFFORT[title] not in results:
            notice("There is more here after a run at paper effort, if the family's protocol includes it.")
        cells = st.grid(2, min_column_width=440)
        for figure in topics[title].figures:
            with cells.cell(column_span="all" if figure.is_wide else 1):
                _draw(view, figure, f"{view.name}_{field.name}_{figure.plot.name}")
        for listed in topics[title].tables:
            table(listed)


def _draw(view: View, figure: Figure, file_stem: str) -> None:
    svg = Gallery(view.workspace.folder.build).svg(figure)
    with st.container(gap="xsmall"):
        part("picture", figure.plot, as_address(svg))
        with st.container(horizontal=True):
            download("SVG", svg, f"{file_stem}.svg")
            download("PNG", partial(figure.render, "png"), f"{file_stem}.png")


if __name__ == "__main__":
    show(current())
