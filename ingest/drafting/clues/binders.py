"""Clues to which columns are binders, and on what basis."""

import numpy as np

from ingest.drafting.readings import Readings, Status, total_of
from ingest.drafting.shares import adds_up_to
from ingest.drafting.words import words_of
from schemas.fields.mixes import BINDERS

AMOUNTS = [f"{name}_kg_m3" for name in BINDERS]
SHARES = [f"{name}_pct" for name in BINDERS]
SAND = "fine_aggregate_kg_m3"
MUCH_LIMESTONE_POWDER = 350
DENOMINATORS = {"cement": "cement", "c": "cement", "fly_ash": "fly_ash", "fa": "fly_ash", "slag": "slag"}


def amounts_or_shares(readings: Readings) -> None:
    """Binders with no unit are shares if they make a whole, and amounts if they are too large for that."""
    binders = [reading for reading in readings if reading.could_be(*SHARES)]
    either = [reading for reading in binders if reading.could_be(*AMOUNTS)]
    are_shares = any(adds_up_to(group, whole) for group in (binders, either) for whole in (1, 100))
    are_large = any(r.column.nonzero.max(initial=0) > 100 for r in either if not r.could_be(SAND))
    for reading in either:
        if are_shares:
            reading.keep(*SHARES, because="a share of the binder, as the binders add up to a whole")
        elif are_large:
            reading.keep(*AMOUNTS, SAND)


def binder_or_sand(readings: Readings) -> None:
    """FA under Binders is fly ash, and under Aggregates is sand."""
    for reading in (reading for reading in readings if reading.could_be(SAND)):
        terms = reading.option.terms
        if "aggregate" in terms:
            reading.keep(SAND)
        elif terms & {"binder", "scm"}:
            reading.keep(*AMOUNTS, *SHARES)
        elif "s" in terms and any("g" in other.option.terms for other in readings):
            reading.keep(SAND, because="sand, as G is gravel")


def sand_in_percent(readings: Readings) -> None:
    for reading in (reading for reading in readings if not reading.option.is_canonical):
        if reading.settled_field == "sand_aggregate_ratio" and not words_of(reading.column.name).is_ratio:
            reading.assume("a share of all the aggregate, not of the whole mix")


def much_limestone(readings: Readings) -> None:
    for reading in (
        r for r in readings if r.settled_field == "limestone_kg_m3" and not r.option.is_canonical
    ):
        if reading.column.nonzero.max(initial=0) > MUCH_LIMESTONE_POWDER:
            reading.assume("a powder in the binder, though there is enough of it to be aggregate")


def all_or_other_scm(readings: Readings) -> None:
    """SCM may be another binder, or the sum of those that have columns of their own."""
    for reading in (r for r in readings if "scm" in r.option.terms and not r.corrected):
        basis = AMOUNTS if reading.could_be("other_binder_kg_m3") else SHARES
        named = total_of(
            readings, *(name for name in basis if not name.startswith(("cement", "clinker", "other")))
        )
        is_general = (
            reading.could_be("other_binder_kg_m3", "other_binder_pct") and "other" not in reading.option.terms
        )
        if is_general and named is not None and (np.nan_to_num(reading.column.numbers) >= 0.98 * named).all():
            reading.set_aside(Status.unsure, "may be the sum of the other binders")


def doubt_ratios_over_one_binder(readings: Readings) -> None:
    """Water over cement is water over binder only where cement is the only binder."""
    settled = [reading for reading in readings if reading.settled_field]
    binders = [r for r in settled if r.could_be(*AMOUNTS, *SHARES) and len(r.column.nonzero)]
    has_amounts = any(reading.could_be(*AMOUNTS) for reading in binders)
    has_water = any(r.could_be("water_kg_m3", "added_water_kg_m3", "total_water_kg_m3") for r in settled)
    for reading in settled:
        name, terms = reading.option.field.name, reading.option.terms
        over = [DENOMINATORS[term] for term in terms if term in DENOMINATORS]
        if not name.endswith("_binder_ratio") or not over or "binder" in terms or reading.corrected:
            continue
        if others := [r for r in binders if not r.option.field.name.startswith((*over, "gypsum", "clinker"))]:
            is_given = (has_amounts and has_water) or sum(other.could_be(name) for other in settled) > 1
            status = Status.unread if is_given else Status.ambiguous if "water" in name else Status.unsure
            reading.set_aside(status, f"is over one binder, and may leave out {others[0].column.name!r}")
