"""Comparing headers and names as people mean them, and finding the unit in a header."""

import re
from functools import lru_cache

from ingest.cells import tidy
from schemas.units import Unit, find_unit

BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


@lru_cache(maxsize=10_000)
def key(text: str) -> str:
    """The same whatever the case, spacing, brackets and subscripts."""
    return re.sub(r"[\s_>^()\[\]*†‡]|,(?!\d)", "", tidy(text).casefold())


def name_key(text: str) -> str:
    """For the values in cells, where brackets and marks may be what tells two names apart."""
    return tidy(text).casefold()


def cell_key(text: str) -> str:
    """For matching whole cells: programs write the number 28 as 28.0, but the mix 1.10 is not 1.1."""
    return name_key(text).removesuffix(".0")


@lru_cache(maxsize=10_000)
def split_unit(label: str) -> tuple[str, str | None]:
    """'Cement (kg/m3)', 'Cement, kg/m3' and 'cement_kg_m3' are all ('Cement', 'kg/m³')."""
    text = tidy(label)[:300]
    for bracket in reversed(list(BRACKETED.finditer(text))):
        if unit := _unit_in_brackets(bracket[1]):
            return text[: bracket.start()] + text[bracket.end() :], unit.name
    if unit := find_unit(text):
        return "", unit.name
    for gap in re.finditer(r"(?:\s+in\s+|[\s_,/]+|(?=[%°]))", text):
        name, tail = text[: gap.start()], text[gap.end() :]
        counted = re.search(r"(^|[\W_])\d+$", name)  # "Strength 28 d" is not in days
        if name and not counted and (unit := find_unit(tail)):
            return name, unit.name
    return text, None


def _unit_in_brackets(text: str) -> Unit | None:
    """Also with words around it, as in (% of binder) and (lb/yd3 SSD); but (28 days) is not a unit."""
    words = [] if text[:1].isdigit() else re.split(r"[\s,;]+", text)
    clear = (
        word
        for word in words
        if word == "%" or (len(word) > 1 and word.rstrip(".") not in ("in", "of", "min"))
    )
    return next(filter(None, map(find_unit, (text, text.split(",")[0], *clear))), None)
