"""Data goes to standard output; everything else goes to standard error."""

from __future__ import annotations

import csv
import json
import math
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import islice
from typing import TYPE_CHECKING

from pozzolan.cli.options import Format
from schemas.errors import PozzolanError
from schemas.text import inert

if TYPE_CHECKING:
    import pandas as pd

MOST_TABLE_ROWS = 200
PART_ROWS = 5000


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def show(frame: pd.DataFrame, style: Format = Format.table) -> None:
    parts = (frame.iloc[start : start + PART_ROWS] for start in range(0, len(frame), PART_ROWS))
    rows = (row for part in parts for row in part.to_numpy(object, na_value=None).tolist())
    show_rows([str(name) for name in frame.columns], rows, style)


def show_rows(header: Sequence[str], rows: Iterable[Sequence[object]], style: Format) -> None:
    """Rows are printed as they come, so any number of them fits in memory."""
    if style is Format.csv:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(map(inert, header))
        writer.writerows(map(inert, row) for row in rows)
    elif style is Format.json:
        _print_json(header, rows)
    else:
        first = list(islice(rows, MOST_TABLE_ROWS + 1))
        _print_table(header, first[:MOST_TABLE_ROWS])
        if len(first) > MOST_TABLE_ROWS:
            say(f"These are the first {MOST_TABLE_ROWS} rows. Use --format csv for all.")


def _print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for position, name in enumerate(header):
        numeric = any(isinstance(row[position], int | float) for row in rows)
        table.add_column(
            _for_people(name), justify="right" if numeric else "left", max_width=70, overflow="fold"
        )
    for row in rows:
        table.add_row(*map(_for_people, row))
    # Wide enough that no number is ever cut or wrapped to fit the terminal.
    Console(markup=False, emoji=False, highlight=False, width=100_000).print(table)


def _for_people(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    text = "" if value is None else str(value)
    return "".join(character if character.isprintable() else " " for character in text)


def _print_json(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    if twice := [name for name in header if header.count(name) > 1]:
        raise PozzolanError(f"Two columns are named {twice[0]!r}, and JSON would keep only one. Rename one.")
    as_json = json.JSONEncoder(ensure_ascii=False, default=str).encode
    records = (as_json(dict(zip(header, map(_for_json, row), strict=True))) for row in rows)
    print("[" + next(records, ""), end="")
    sys.stdout.writelines(", " + record for record in records)
    print("]")


def _for_json(value: object) -> object:
    """JSON has no NaN or infinity, at any depth."""
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, dict):
        return {str(key): _for_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_for_json, value))
    return _for_json(value.tolist()) if hasattr(value, "tolist") else value
