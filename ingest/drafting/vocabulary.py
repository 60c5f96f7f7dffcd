"""The words that the drafter knows, and finding them in words that it does not."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import yaml
from rapidfuzz import fuzz, process

from ingest.mapping_file import LOADER
from schemas.fields.glass import MINOR_OXIDES, OXIDES
from schemas.units import find_unit

FORMULAS = frozenset(map(str.lower, (*OXIDES, *MINOR_OXIDES, "SO3", "H2O", "Mn2O3", "KOH", "LOI")))
LOOKALIKES = str.maketrans("μıł", "uil")
SHORTEST_END_OF_COMPOUND = 6


@dataclass(frozen=True)
class Thesaurus:
    """The sections of words.yml and languages.yml."""

    phrases: dict[str, tuple[str, ...]]  # spelt without spaces
    known: frozenset[str]
    amounts: frozenset[str]
    elsewhere: frozenset[str]
    other_tests: frozenset[str]
    vague: frozenset[str]
    about_a_test: frozenset[str]
    subjects: frozenset[str]
    forms: frozenset[str]
    qualifiers: frozenset[str]


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).translate(LOOKALIKES)
    return unicodedata.normalize("NFC", "".join(c for c in letters if not unicodedata.combining(c)))


@cache
def thesaurus() -> Thesaurus:
    def listed(text: str) -> frozenset[str]:
        return frozenset(re.sub(r"[\s_]", "", unaccented(text).casefold()).split(",")) - {""}

    synonyms: dict[str, frozenset[str]] = defaultdict(frozenset)
    lists: dict[str, frozenset[str]] = defaultdict(frozenset)
    for name in ("words.yml", "languages.yml"):
        content = yaml.load(files("ingest.drafting").joinpath(name).read_bytes(), LOADER)
        for terms, others in content.pop("terms").items():
            synonyms[terms] |= listed(f"{terms},{others}")
        for section, text in content.items():
            lists[section] |= listed(text)
    lists["elsewhere"] |= lists["other_tests"]
    phrases: dict[str, tuple[str, ...]] = dict.fromkeys(sorted(lists.pop("fillers")), ())
    phrases |= {word: (word,) for word in sorted(lists["amounts"] | lists["elsewhere"] | FORMULAS)}
    for terms, spellings in synonyms.items():
        phrases |= dict.fromkeys(sorted(spellings), tuple(terms.split()))
    return Thesaurus(phrases, frozenset(term for terms in phrases.values() for term in terms), **lists)


@lru_cache(maxsize=20_000)
def mended(token: str, cut_short: bool = False) -> tuple[str, ...]:
    """Known words for one that is run together, such as coarseagg, or is shortened or misspelt."""
    if len(token) > 40 or not token.isalpha():
        return ()
    if unicodedata.east_asian_width(token[0]) == "W":
        return _unspaced(token)
    if len(token) < 3:
        return ()
    return _run_together(token) or _shortened(token, cut_short) or _misspelt(token) or _compound(token)


def _unspaced(token: str) -> tuple[str, ...]:
    """Chinese and Japanese put no spaces between words."""
    longest = max((phrase for phrase in thesaurus().phrases if phrase in token), key=len, default=token)
    return () if longest == token else tuple(filter(None, token.partition(longest)))


def _run_together(token: str) -> tuple[str, ...]:
    phrases = thesaurus().phrases
    for cut in range(len(token) - 3, 2, -1):
        head, tail = token[:cut], token[cut:]
        if head in phrases and (tail in phrases or find_unit(tail) or mended(tail)):
            return (head, tail)
    return ()


def _shortened(token: str, cut_short: bool) -> tuple[str, ...]:
    """Cut short at a full stop, or with its vowels left out, as in Slmp."""
    words = [w for w, terms in thesaurus().phrases.items() if terms == (w,) and w[0] == token[0]]
    longer = [word for word in words if word.startswith(token)] if cut_short else []
    longer = longer or [word for word in words if word[0] + re.sub("[aeiou]", "", word[1:]) == token]
    return tuple(longer) if len(longer) == 1 else ()


def _misspelt(token: str) -> tuple[str, ...]:
    close = process.extractOne(token, list(thesaurus().phrases), scorer=fuzz.ratio, score_cutoff=87)
    return (close[0],) if close and len(token) >= 7 and close[0][0] == token[0] else ()


def _compound(token: str) -> tuple[str, ...]:
    """The end of a compound says what it is: Zugabewasser is water."""
    for cut in range(3, len(token) - 3):
        terms = thesaurus().phrases.get(token[cut:], ())
        if terms and (len(token) - cut >= SHORTEST_END_OF_COMPOUND or "aggregate" in terms):
            return (token[:cut], token[cut:])
    return ()
