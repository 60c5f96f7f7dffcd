"""What one cell says: a number with its unit, uncertainty and qualifier."""

import math
import re
import unicodedata
from dataclasses import dataclass, replace

from schemas.units import find_unit

AMBIENT_C = 23.0
LONGEST_NUMBER_CELL = 80


@dataclass(frozen=True)
class Cell:
    value: float | None = None
    unit: str | None = None
    uncertainty: float | None = None
    qualifier: str | None = None


def _words(cell: Cell, spellings: str) -> dict[str, Cell]:
    return dict.fromkeys(spellings.split(), cell)


# Spelt without spaces and full stops.
WORDS = {
    **_words(Cell(qualifier="missing"), "- -- --- / na n/a nan null none notapplicable"),
    **_words(Cell(qualifier="not determined"), "nd n/d notdetermined nt nottested nm notmeasured"),
    **_words(
        Cell(qualifier="unknown"),
        "? ?? #n/a unknown nr n/r notreported notgiven notavailable missing tbd pending",
    ),
    **_words(Cell(0.0), "nil"),
    **_words(
        Cell(0.0, qualifier="below detection"),
        "<dl bdl bd bld <lod lod <loq <mdl <ld tr trace traces "
        "notdetected belowdetection belowdetectionlimit",
    ),
    **_words(
        Cell(AMBIENT_C, "°C", qualifier="ambient"),
        "ambient amb ambienttemperature ambienttemp rt room roomtemp roomtemperature",
    ),
}

LOOKALIKES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("’‘", "'") | {"º": "°", "˚": "°"})
FRACTIONS = str.maketrans({"¼": " 1/4", "½": " 1/2", "¾": " 3/4"})
INVISIBLE = re.compile("[\x00\u200b-\u200f\u2060\ufeff\xad]")
FOOTNOTE = re.compile(r"(?:\s*(?:[*†‡§¶]|\[[\w,;\s-]+\]|\([a-e]\)|[ᵃᵇᶜᵈᵉᶠ]\)?))+$|(?<=[\d)])[¹²³⁴⁵⁶⁷⁸⁹]\)?$")
POWER_OF_TEN = re.compile("10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]")
DIGITS = r"(?:\d+(?:[.,']\d+|[ ]\d{3}(?!\d))*[.]?|[.,]\d+)(?:[eE][-+]?\d+)?"
FORM = re.compile(
    rf"""(?P<sign><=?|>=?|≤|≥|~|≈|ca\.?|approx\.?|about)?\s*
    (?P<value>[-+]?{DIGITS})\s*(?P<first_unit>[^\d\s(±+-][^(±+-]*?)??\s*
    (?: (?:±|\+/?-)\s*(?P<spread>{DIGITS})\s*(?P<relative>%)?
      | \(\s*(?:±|sd|s\.d\.)?\s*(?P<bracketed>{DIGITS})\s*\)
      | (?:-|to|~)\s*(?P<upper>[-+]?{DIGITS})
    )?\s*(?:-?(?P<unit>[^\d\s(±+-](?:(?!\sto\s|-\s?\d+\s*\D)[^(±+])*))?""",
    re.VERBOSE,
)
INCHES_MARK = re.compile(r'(?<=\d) ?["”]$')
WHOLE_AND_FRACTION = re.compile(r"^(\d+)[ -]([1357])/([248])(?!\d)")  # a slump of 4 1/2
SIGNS = {"<": "less than", "≤": "less than", ">": "greater than", "≥": "greater than"}
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:[., ']\d{2,3})*[., ']\d{3}")


def tidy(text: str) -> str:
    """One spelling for dashes, spaces, subscripts and superscripts."""
    return " ".join(unicodedata.normalize("NFKC", INVISIBLE.sub("", text).translate(LOOKALIKES)).split())


def parse_cell(text: str, decimal: str = ".") -> Cell | None:
    """None if it is unreadable. `decimal` only settles numbers like 1,234 that can be read both ways."""
    if len(text) > LONGEST_NUMBER_CELL or POWER_OF_TEN.search(text):
        return None
    bare = tidy(FOOTNOTE.sub("", text.strip()).translate(FRACTIONS)).lstrip("'± ")
    if not bare:
        return Cell(qualifier="missing" if tidy(text) else None)
    if word := WORDS.get(re.sub(r"[\s.]", "", bare).casefold()):
        return word
    form = FORM.fullmatch(WHOLE_AND_FRACTION.sub(_as_decimal, INCHES_MARK.sub(" in", bare)))
    try:
        cell = _cell_of(form, decimal) if form else None
    except ValueError:
        return None
    if cell and not cell.qualifier and FOOTNOTE.search(text.strip()):
        return replace(cell, qualifier="footnote")
    return cell


def _as_decimal(found: re.Match[str]) -> str:
    whole, numerator, denominator = map(int, found.groups())
    return f"{whole + numerator / denominator:.4f}"  # with four places, the point cannot mark thousands


def _cell_of(form: re.Match[str], decimal: str) -> Cell:
    value, uncertainty = _number(form["value"], decimal), None
    qualifier = SIGNS.get(form["sign"][0], "approximate") if form["sign"] else None
    written = [text.strip() for text in (form["first_unit"], form["unit"]) if text]
    if written in (["a"], ["b"]):
        written, qualifier = [], qualifier or "footnote"
    units = {_unit(text) for text in written}
    if len(units) > 1:
        raise ValueError("two units")
    if form["spread"]:
        uncertainty = _number(form["spread"], decimal)
        if form["relative"] and not units:
            units = {"%"}
        elif form["relative"] and units != {"%"}:
            uncertainty *= abs(value) / 100
    elif form["bracketed"]:
        uncertainty = _number(form["bracketed"], decimal)
        places = re.search(r"[.,](\d+)\($", form.string[: form.start("bracketed")])
        if places and form["bracketed"].isdigit():  # 54.42(35) counts in the last digits
            uncertainty /= 10 ** len(places[1])
    elif form["upper"]:
        upper = _number(form["upper"], decimal)
        if upper < value:
            raise ValueError("a range runs upwards")
        value, uncertainty, qualifier = (value + upper) / 2, (upper - value) / 2, "range"
    return Cell(value, units.pop() if units else None, uncertainty, qualifier)


def _unit(text: str) -> str:
    if unit := find_unit(text):
        return unit.name
    raise ValueError("not a unit")


def _number(text: str, decimal: str) -> float:
    mark = decimal_mark_of(text) or decimal
    whole, _, rest = text.partition(mark)
    if GROUPED.fullmatch(whole):
        whole = re.sub("[., ']", "", whole)
    if re.search("[., ']", whole) or not math.isfinite(value := float(f"{whole}.{rest}" if rest else whole)):
        raise ValueError("not a number")
    return value


def decimal_mark_of(number: str) -> str | None:
    """The decimal mark that a number shows its author to use; None for 1234, 1,234 and 1.234."""
    marks = re.findall("[.,]", number)
    if not marks or re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", number):
        return None
    if len(marks) > 1 and len(set(marks)) == 1:  # only a thousands mark repeats
        return "," if marks[0] == "." else "."
    return marks[-1]
