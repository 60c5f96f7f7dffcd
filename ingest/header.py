"""Finding a table's header, and the column that a name means."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, pairwise

from ingest.cells import parse_cell
from ingest.grid import Grid, column_index, column_letters
from ingest.labels import key, split_unit
from schemas.errors import did_you_mean
from schemas.units import UNITS

ROWS_SEARCHED = 100
MOST_HEADER_ROWS = 4
LONGEST_HEADER = 200  # characters
TEST_AGES = {1, 2, 3, 4, 5, 7, 14, 21, 24, 28, 56, 60, 90, 91, 120, 180, 360, 365}
SHEET_NAME = -1  # the column that `sheet name` means


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[\d.,]*\d", text))


def is_unit(text: str) -> bool:
    name, unit = split_unit(text)
    return unit is not None and not name.strip()


class Header:
    """The header whose names are in row `last`, with the group headers above it and a row of units below."""

    def __init__(self, grid: Grid, rows: list[list[str]], last: int) -> None:
        self.grid = grid
        first = last
        while first > 0 and last - first + 1 < MOST_HEADER_ROWS and any(rows[first - 1][1:]):
            first -= 1  # a lone cell at the left is a title
        below = next((index for index in range(last + 1, len(rows)) if any(rows[index])), None)
        if last >= 0 and below is not None and _holds_units(rows[below]):
            last = below
        self.start, self.end = max(first, 0), last + 1
        self.rows = rows[self.start : self.end]
        columns = list(zip(*self._with_groups_spread(), strict=True)) or [()] * grid.width
        self.parts = [tuple(dict.fromkeys(filter(None, column))) for column in columns]

    def _with_groups_spread(self) -> list[list[str]]:
        """A group header covers the blanks to its right, as far as its merge or the next group above."""
        spread = [list(row) for row in self.rows]
        ends = {(row - self.start, column): last for row, column, _, last in self.grid.merges}
        for level, row in enumerate(self.rows):
            group, end = "", 0
            for column, text in enumerate(row):
                if text:
                    named_below = any(lower[column] for lower in self.rows[level + 1 :])
                    group, end = text, ends.get((level, column), len(row) if named_below else column)
                elif column > end or any(upper[column] for upper in self.rows[:level]):
                    group = ""
                elif end < len(row) or any(lower[column] for lower in self.rows[level + 1 :]):
                    spread[level][column] = group
        return spread

    @cached_property
    def _index(self) -> dict[str, dict[int, tuple[int, bool]]]:
        """Every way to name each column, ranked: its lowest cell before its groups, exact before unitless."""
        index: dict[str, dict[int, tuple[int, bool]]] = defaultdict(dict)
        for column, parts in enumerate(self.parts):
            for size in range(1, len(parts) + 1):
                for chosen in combinations(range(len(parts)), size):
                    beneath = [
                        part for part in parts[chosen[-1] + 1 :] if not is_unit(part) and key(part) != "-"
                    ]
                    if size == 1 and beneath and _is_number(beneath[-1]):
                        continue  # rows of data are not part of a header
                    exact = "".join(key(parts[i]) for i in chosen)
                    unitless = "".join(key(split_unit(parts[i])[0]) for i in chosen)
                    for label, rank in ((exact, (len(beneath), False)), (unitless, (len(beneath), True))):
                        index[label][column] = min(rank, index[label].get(column, rank))
        return index

    def find(self, name: str) -> list[int]:
        """The columns that a mapping's name could mean; it is usable if there is just one."""
        if key(name) and (ranks := self._index.get(key(name))):
            return [column for column, rank in ranks.items() if rank == min(ranks.values())]
        if numbered := re.fullmatch(r"(.+)#\s*([1-9]\d{0,3})", name):
            return self.find(numbered[1])[int(numbered[2]) - 1 :][:1]
        if placed := re.fullmatch(r"column ([A-Z]{1,3})|row (\d{1,7})", name, re.IGNORECASE):
            column = (column_index(placed[1]) if placed[1] else int(placed[2]) - 1) - self.grid.left
            return (
                [column] if 0 <= column < self.grid.width and bool(placed[2]) == self.grid.transposed else []
            )
        return [SHEET_NAME] if key(name) == "sheetname" else []

    def name(self, column: int) -> str:
        """The shortest text that a mapping can use for this column."""
        parts = [" ".join(part.split()) for part in self.parts[column]]
        names = [part for part in parts if not is_unit(part) and key(part) != "-"][-1:] or parts[-1:]
        if names:
            leaf = parts.index(names[0])
            names += [" > ".join(parts[i:stop]) for stop in (leaf + 1, None) for i in range(leaf, -1, -1)]
            if column in (alike := self.find(names[0])):
                names.append(f"{names[0]} #{alike.index(column) + 1}")
        usable = (name for name in names if len(name) <= LONGEST_HEADER and self.find(name) == [column])
        place = self.grid.left + column
        by_place = f"row {place + 1}" if self.grid.transposed else f"column {column_letters(place)}"
        return next(usable, by_place)

    def unit(self, column: int, quantity: str | None = None) -> str | None:
        """The unit in the column's lowest header cell that has one, of this quantity if one is given."""
        units = (split_unit(part)[1] for part in reversed(self.parts[column]))
        return next((unit for unit in units if unit and quantity in (None, UNITS[unit].quantity)), None)

    def complaint(self, name: str) -> str:
        """Why a name cannot be used."""
        if found := self.find(name):
            choices = " or ".join(f'"{self.name(column)}"' for column in found[:6])
            return f"{self.grid.name} has {len(found)} columns named {name!r}. Write {choices}."
        names = [self.name(column) for column, parts in enumerate(self.parts) if parts]
        hint = did_you_mean(name, names, f"It has {', '.join(names[:30])}.", "{!r}")
        if self.grid.separator and not (name + "".join(names)).isascii():
            hint += " If its letters look wrong, name its encoding, such as `encoding: cp1251`."
        return f"{self.grid.name} has no column {name!r}. {hint}"


def _holds_units(row: list[str]) -> bool:
    cells = [cell for cell in row if key(cell).strip("-")]
    units = sum(map(is_unit, cells))
    has_numbers = any(re.match(r"[-+<~]?[.,]?\d", cell) for cell in cells)
    return units > 0 and units * 3 >= len(cells) and not has_numbers


def find_header(grid: Grid, names: Sequence[str]) -> Header:
    """The first header in which every name means one column; failing that, the one that comes closest."""
    rows = grid.rows(0, ROWS_SEARCHED // 10)
    wanted = "\n".join(map(key, names))
    best, most = None, 0.0
    for last in range(min(ROWS_SEARCHED, grid.height)):
        if last + 3 > len(rows) < min(ROWS_SEARCHED, grid.height):
            rows = grid.rows(0, ROWS_SEARCHED + 3)
        if any(key(split_unit(cell)[0] or cell) in wanted for cell in rows[last] if key(cell)):
            header = Header(grid, rows, last)
            found = [len(header.find(name)) for name in names]
            if set(found) == {1}:
                return header
            if (score := sum(1 if count == 1 else 0.5 for count in found if count)) > most:
                best, most = header, score
    return best or guess_header(grid)


def guess_header(grid: Grid) -> Header:
    """The header above the first row that has numbers where most rows have them."""
    rows = grid.rows(0, ROWS_SEARCHED)
    cells = [[parse_cell(text) for text in row] for row in rows]
    numbers = [{i for i, cell in enumerate(row) if cell and cell.value is not None} for row in cells]
    words = [{i for i, cell in enumerate(row) if not cell} for row in cells]
    numeric = {
        column
        for column in range(grid.width)
        if sum(column in row for row in numbers)
        >= max(1, sum(column in row for row in words[MOST_HEADER_ROWS:]))
    }
    filled = [index for index, row in enumerate(rows) if any(row)]
    for above, index in pairwise(filled):
        named = {j for row in rows[max(above - MOST_HEADER_ROWS, 0) : index] for j in numeric if row[j]}
        numeric_row = numbers[index] and len(words[index] & numeric) * 4 <= len(numbers[index])
        ages = all((cell := cells[index][j]) and cell.value in TEST_AGES for j in numbers[index])
        subheader = ages and not all(rows[above][j] for j in numbers[index])
        if numeric_row and not subheader and len(named) * 2 > len(numeric):
            return Header(grid, rows, above)
    return Header(grid, rows, max(filled, key=lambda index: sum(map(bool, rows[index])), default=-1))
