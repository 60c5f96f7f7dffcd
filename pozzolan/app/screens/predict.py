"""Predict: one mix as it is typed, or a sheet of many."""

import pandas as pd
import streamlit as st

from pozzolan.app import one_mix
from pozzolan.app.forms import saved
from pozzolan.app.showing import aside, downloads, grid, notice, notices, open_tab
from pozzolan.app.view import View, current, say_how_to_get_a_model


def many_mixes(view: View) -> None:
    upload = st.file_uploader("A sheet with one mix in each row", key=view.key("mixes"))
    if not upload:
        aside("Headers and units are read as on the Data page, where there is also a blank template.")
        return
    with saved(upload) as path, st.spinner("Predicting"):
        table = view.workspace.predict(view.name, path)
    notices(table.attrs["notes"], "warning")
    if outside := int((~table["in_domain"]).sum()):
        notice(
            f"{outside:,} of {len(table):,} mixes are outside what was tested. See domain_reason.", "warning"
        )
    grid(_answers_first(table))
    aside(f"{len(table):,} rows, in the sheet's order. Each column is in the SI unit that ends its name.")
    downloads("Predictions", {"Predictions": table}, f"{view.name}_predictions")


def _answers_first(table: pd.DataFrame) -> pd.DataFrame:
    first = table.filter(regex="^(mix$|predicted_|lower_|upper_|in_domain$|domain_reason$)").columns
    return table[[*first, *table.columns.drop(first)]]


def show(view: View) -> None:
    st.title("Predict")
    if not view.is_trained:
        say_how_to_get_a_model(view)
        return
    parts = {"One mix": one_mix.show, "Many mixes": many_mixes}
    with open_tab(parts, "predicting") as title:
        parts[title](view)


if __name__ == "__main__":
    show(current())
