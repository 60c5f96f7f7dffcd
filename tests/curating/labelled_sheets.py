"""Scoring the drafter on the labelled sheets in other_labs/. Run as a module, it prints each miss.

A block is one sheet: `= family: its titles`, then a line for each column:

    header (" > " between header rows) | its cells | what it is: field [unit] [@age in days]

"-" must not be read, "?" must stop the draft, and "~" before a field allows the column to be left out.
"""

import csv
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from ingest.drafting import draft_file
from schemas.families import FAMILIES

FOLDER = Path(__file__).parent / "other_labs"


@dataclass
class Verdict:
    header: str
    wanted: str
    got: str
    outcome: str  # right, missed, wrong, or fine for a column that need not be read


def blocks(path):
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("# ")]
    return [block.strip().splitlines() for block in "\n".join(lines).split("\n\n") if block.strip()]


def write_sheet(block, path):
    family, *titles = block[0].removeprefix("= ").split(": ")
    columns = [line.split(" | ") for line in block[1:]]
    headers = [header.split(" > ") for header, _, _ in columns]
    depth = max(map(len, headers))
    cells = [[cell.replace("_", " ") for cell in texts.split()] for _, texts, _ in columns]
    rows = zip(*([""] * (depth - len(h)) + h + c for h, c in zip(headers, cells, strict=True)), strict=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([*([title] for title in titles), *rows])
    return FAMILIES[family], columns


def judge(block, folder):
    family, columns = write_sheet(block, folder / "sheet.csv")
    draft = draft_file(folder / "sheet.csv", family)
    assert len(draft.readings) == len(columns), block[1]
    for reading, (header, _, wanted) in zip(draft.readings, columns, strict=True):
        got = "?" if reading.status == "ambiguous" else "-"
        if reading.is_open:
            option = reading.option
            unit = option.unit if option.field.kind == "number" else None
            got = " ".join(
                filter(None, (option.field.name, unit, option.age_days and f"@{option.age_days:g}"))
            )
        if got == wanted.lstrip("~"):
            outcome = "fine" if wanted[0] in "-~" else "right"
        else:
            outcome = "wrong" if reading.is_open else "fine" if wanted[0] in "-~" and got == "-" else "missed"
        yield Verdict(header, wanted, f"{got} ({reading.status}: {'; '.join(reading.notes)})", outcome)


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]) if sys.argv[1:] else sorted(FOLDER.glob("*.txt")):
        with tempfile.TemporaryDirectory() as scratch:
            verdicts = [verdict for block in blocks(path) for verdict in judge(block, Path(scratch))]
        for verdict in verdicts:
            if verdict.outcome in ("missed", "wrong"):
                print(f"  {verdict.outcome}: {verdict.header!r} is {verdict.wanted}, read as {verdict.got}")
        outcomes = [verdict.outcome for verdict in verdicts]
        print(
            path.name, {outcome: outcomes.count(outcome) for outcome in ("right", "missed", "wrong", "fine")}
        )
