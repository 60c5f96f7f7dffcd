"""Reading a source as a run would, to see what comes of it."""

from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from ingest.engine import read_mapping
from ingest.mapping import load_mapping, parse_mapping
from ingest.sources import SourceEntry
from schemas.errors import PozzolanError
from schemas.raw import SHARED_TABLES
from warehouse.folder import Folder

COUNTS = ("rows_read", "rows_kept", "rows_quarantined", "rows_skipped", "records")


@dataclass(frozen=True)
class Check:
    sources: pd.DataFrame  # one row each: its counts of rows, or the `error` that leaves it out
    quarantine: pd.DataFrame  # one row for each bad cell

    @property
    def errors(self) -> list[str]:
        return self.sources["error"].dropna().tolist()


def check_sources(folder: Folder, entries: Iterable[SourceEntry], text: str | None = None) -> Check:
    """`text` is read in place of what the mapping's file holds, to try a change before it is made."""
    rows, faults = [], []
    for entry in entries:
        row: dict[str, object] = {"source": entry.name, "family": entry.family}
        try:
            if text is None and entry.error:
                raise PozzolanError(entry.error)
            mapping = load_mapping(entry.path) if text is None else parse_mapping(text, entry.path.name)
            family = folder.family(mapping.family)
            tables = read_mapping(mapping, folder.sources, family, entry.name, keep_texts=False).tables
            row |= tables["sources"].select(COUNTS).to_pylist()[0]
            faults.append(tables["quarantine"].to_pandas().assign(source=entry.name))
        except PozzolanError as error:
            row["error"] = str(error)
        rows.append(row)
    sources = pd.DataFrame(rows, columns=["source", "family", *COUNTS, "error"])
    quarantine = pd.concat([table for table in faults if len(table)] or [pd.DataFrame()], ignore_index=True)
    return Check(
        sources.astype(dict.fromkeys(COUNTS, "Int64")),
        quarantine.reindex(columns=["source", *SHARED_TABLES["quarantine"]]),
    )
