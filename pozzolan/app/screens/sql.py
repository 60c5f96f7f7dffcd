"""SQL: a console that can read the warehouse, and nothing else."""

import pandas as pd
import streamlit as st

from pozzolan.app.showing import (
    MOST_ROWS_DOWNLOADED,
    aside,
    downloads,
    grid,
    link_to_data,
    notice,
    problems_explained,
)
from pozzolan.app.view import View, current
from warehouse.example_queries import example_queries
from warehouse.reading import explained_errors, read_published, run_query


def show(view: View) -> None:
    st.title("SQL")
    if not view.snapshot.is_built:
        notice("There is nothing to query yet. Add a sheet and run the pipeline.")
        link_to_data()
        return
    examples = example_queries() | {
        "All tables": "show tables",
        "This material's columns": f"describe {view.name}",
    }
    text = examples[st.selectbox("Example", examples, width=620)]
    with st.form("console", border=False):
        query = st.text_area("Query", text, 220, key=f"query-{hash(text)}", persist_state="session")
        st.form_submit_button("Run query", type="primary")
    aside("This is DuckDB's SQL. It cannot write, or read any other file.")
    with problems_explained():
        rows = _first_rows(view, query)
        grid(rows)
        if len(rows) > MOST_ROWS_DOWNLOADED:
            aside(f"More than {MOST_ROWS_DOWNLOADED:,} rows. `pozzolan sql --format csv` gives them all.")
        else:
            aside(f"{len(rows):,} rows.")
            downloads("Result", {"Result": rows}, "query")


def _first_rows(view: View, query: str) -> pd.DataFrame:
    """Stops once there are too many to download, as `from lineage` can be larger than the memory."""
    with read_published(view.workspace.folder) as db, explained_errors():
        result = run_query(db, query)
        chunks = [result.fetch_df_chunk()]
        while sum(map(len, chunks)) <= MOST_ROWS_DOWNLOADED and len(chunk := result.fetch_df_chunk()):
            chunks.append(chunk)
    return pd.concat(chunks, ignore_index=True)


if __name__ == "__main__":
    show(current())
