"""Taking a header apart into terms, figures and a unit."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from ingest.drafting.vocabulary import mended, thesaurus, unaccented
from ingest.header import LONGEST_HEADER
from schemas.units import UNITS, find_unit

LONGEST_PHRASE = 7
# These are units in some headers and words in others: W/C, Class F, w/cm, Slump in mm.
SHORT_UNITS = {"c", "f", "k", "m", "n", "d", "h", "in", "cm", "min"}
BATCH_UNITS = {"kg": "kg", "kgs": "kg", "lb": "lb", "lbs": "lb", "pounds": "lb"}
TOKEN = re.compile(r"\d+(?:\.\d+)?|[a-z]+|[^\W\d_a-z]+|[/%]")
ABBREVIATED = re.compile(r"^([^()]+)\(([A-Z]{1,4})\)")
REWRITES = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (r"\[\d+\]|\(component \d+\)|['’]s\b|\bw/w\b", " "),
        # CEM II/A-LL 42.5 R, Type I/II, OPC 53
        (r"\bcem ?(?:i{1,3}|iv|v)\b(?:/[a-z-]+)?(?: ?\d\d[.,]5 ?[nr]?\b)?", "cement"),
        (r"\btype (?:i{1,3}|il|1l|v|gu|[1-5])(?:[/-]ii)?\b|\bopc[ -]?\d\d\b(?: grade)?", "cement"),
        # Where a sample was taken, how hot it was ignited and by which standard do not change what it is.
        (r"(?:\bat|@) (?:the )?(?:truck|plant|site|chute|pump|discharge|placement)\b", " "),
        (r"\b(l\.?o\.?i\b|ignition)\W*(?:at )?\d{3,4} ?°? ?c?\b", r"\1"),
        (
            r"\b(?:astm|aashto|din en|bs en|en|iso|nbr|gb/t|(?-i:AS|IS|BS)) ?[ct]? ?\d{3,5}(?:[.:-]\d+)*\b",
            " ",
        ),
        (r"\bastm ?c ?\d\d\b", " "),
        (r"(?<=\d) ?j\b(?!/)", " d"),
        (r"\b(?:total )?(?:fe|iron)(?: total)? as (?=fe)", "total "),
        # kg in a m3 of concrete
        (r"\bkg in (?:a|one) m", "kg/m"),
        (r"(?:(?<=m3)|(?<=m\^3)) (?:of )?(?:mixture|mix|concrete)\b", " "),
        # A share is of the binder anyway; by weight of cement, it is another thing.
        (r"(?:(?<=%)|(?<=cwt))\s*(?:by |of |wt\.? |mass |weight )*(?:binder|cementitious|bwob)\b", " "),
        (r"(?<=%)\s*(?:by |of |wt\.? |mass |weight )*(?:cement|fly ash)\s*\)", " bwoc "),
        (r"(?<=%)\s*(?:by |of |wt\.? |mass |weight )+(?:cement|fly ash)\b", " bwoc "),
        (r"(?<=water)[\W_]+(?:l|lit|litres?|liters?)\W*$", " kg"),
        (
            r"(feo|fe2o3)[ _(-]*(?:t|tot|total|\*)(?![a-z])|(?:\bt|[σ∑])[ -]?(feo|fe2o3)",
            r"\1\2 total ",
        ),  # FeOT, TFeO
        (r"^x[_ (]?(?=[a-z]{1,2}\d?o\d?\)?$)", "mol "),  # xSiO2 is a mole fraction
        (r"\br(?=(?:1|2|3|7|14|28|56|90)\b)", "rc day "),  # R28
        (r"(?<![a-z])d_?(?=(?:1|2|3|7|14|28|56|91)(?!\d))", "day "),  # d28, but D50 and D90 are sizes
        (r"(?<=\d)(?:st|nd|rd|th)\b", ""),
        (r"(?:#|no\. ?)(?:57|67|78|89|[4-8]) (?:limestone|granite|dolomite)\b", "stone"),  # sizes of ASTM C33
        (r"(?<=\w):(?=\w)|(?<=\w) : (?=\w)|(?<=[a-z])[ _-]to[ _-](?=[a-z])", "/"),  # SS:SH, water-to-binder
        (r"(?<=[a-z.]{3})\s*/\s*(?=(?:[hdkmn]|min|cm|in)$)", " "),  # Time/h is no ratio
        (r"(?<=\d)\s*[x×*/]\s*(?=\d)", " "),  # 100x200, 0/4
        (r"(?<=\d),(?=\d)", "."),
        (r'(?<=\d)\s*["”″]', " in "),
        (r"(?<=\d)[ -]?years?\b", " yr"),
        (r"°", " deg "),
        (r"±|\+/-", " sd "),
        (r"#\s*$", " id "),
    )
]


@dataclass(frozen=True)
class Figure:
    value: float
    unit: str | None = None

    @property
    def quantity(self) -> str | None:
        return UNITS[self.unit].quantity if self.unit else None


@dataclass(frozen=True)
class Words:
    terms: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()  # the 28 d of "28 d strength"
    unit: str | None = None  # a name in UNITS, or "kg" or "lb" with no volume
    is_ratio: bool = False
    respelt: bool = False

    def without(self, unwanted: set[str] | frozenset[str]) -> "Words":
        return replace(self, terms=tuple(term for term in self.terms if term not in unwanted))


@lru_cache(maxsize=20_000)
def interpretations(header: str) -> tuple[Words, ...]:
    """The ways to read a header. The last takes no lone letter for a unit."""
    ways = []
    for words in map(
        _read, dict.fromkeys((ABBREVIATED.sub(_without_initials, header[:LONGEST_HEADER]), header))
    ):
        for i, term in enumerate(words.terms):
            is_unit = term in SHORT_UNITS and not words.unit and (term != "in" or i == len(words.terms) - 1)
            if is_unit and (unit := find_unit(term)):
                rest = words.terms[:i] + words.terms[i + 1 :]
                ways.append(replace(words, terms=rest, unit=unit.name).without({"in"}))
        ways.append(words if words.terms == ("in",) else words.without({"in"}))
    return tuple(ways)


def _without_initials(found: re.Match[str]) -> str:
    """The EW of "Extra water (EW)" says nothing new; the C of "Curing temperature (C)" does."""
    name, letters = found.groups()
    initials = "".join(word[0] for word in re.findall(r"[a-z]+", name.casefold()))
    is_unit = letters.casefold() in SHORT_UNITS and not name.casefold().strip().endswith(
        ("aggregate", "aggregates")
    )
    return name if letters.casefold() in initials and not is_unit else found[0]


def words_of(header: str) -> Words:
    return interpretations(header)[-1]


def _read(header: str) -> Words:
    pieces, respelt = _pieces(_tokens(header), re.findall(r"([a-z]+)\.", header[:LONGEST_HEADER].casefold()))
    terms: list[str] = []
    figures: list[Figure] = []
    units: list[str] = []
    counted = False  # whether the piece before was a number
    for kind, text in pieces:
        unit = find_unit(text) if kind == "unit" or text in SHORT_UNITS else None
        if kind == "number":
            on_day = units[-1:] == ["days"] and not counted and not figures
            figures.append(Figure(float(text), units.pop() if on_day else None))
        elif counted and unit and unit.quantity in ("time", "length", "molarity") and not figures[-1].unit:
            figures[-1] = Figure(figures[-1].value, unit.name)
        elif kind == "unit":
            units.append(BATCH_UNITS.get(text) or (unit.name if unit else text))
        else:
            terms.append(text)
        counted = kind == "number"
    units = list(dict.fromkeys(units))
    if len(units) > 1:  # no alias has units among its terms, so this header will match none
        terms += units[1:]
    named = [term for term in terms if term not in ("/", "ratio")]
    is_ratio = "ratio" in terms or "/" in terms[1:-1]
    return Words(tuple(named), tuple(figures), units[0] if units else None, is_ratio, respelt)


def _tokens(header: str) -> list[str]:
    text = re.sub("[ᵃᵇᶜᵈᵉᶠ]", "", header[:LONGEST_HEADER]).replace("º", "°").replace("˚", "°")
    text = unaccented(text)
    for pattern, plain in REWRITES:
        text = pattern.sub(plain, text)
    return TOKEN.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold())


def _pieces(tokens: list[str], dotted: list[str]) -> tuple[list[tuple[str, str]], bool]:
    """Join tokens into the longest known phrases and units, and mend the rest. `dotted` had a full stop."""
    phrases = thesaurus().phrases
    pieces: list[tuple[str, str]] = []
    respelt = False
    while tokens:
        for size in range(min(LONGEST_PHRASE, len(tokens)), 0, -1):
            run = tokens[:size]
            joined = "".join(run)
            if joined in phrases and (phrases[joined] or size < len(tokens) or pieces):
                pieces += [("term", term) for term in phrases[joined]]
                break
            if joined in phrases and size == len(tokens):  # a filler alone, such as As for arsenic
                pieces.append(("term", joined))
                break
            if joined in BATCH_UNITS or _spells_unit(run):
                pieces.append(("unit", " ".join(run)))
                break
        else:
            if known := mended(tokens[0], tokens[0] in dotted):
                tokens, respelt = [*known, *tokens[1:]], respelt or "".join(known) != tokens[0]
                continue
            pieces.append(("number" if tokens[0][0].isdecimal() else "term", tokens[0]))
        tokens = tokens[size:]
    return pieces, respelt


def _spells_unit(run: list[str]) -> bool:
    edges = {run[0], run[-1]}
    return "".join(run) not in SHORT_UNITS and not edges & {"/", "per"} and bool(find_unit(" ".join(run)))
