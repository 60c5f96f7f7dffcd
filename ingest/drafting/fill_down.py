"""What is written once for many rows: a study for its mixes, a recipe for its ages, an age for its cubes."""

import numpy as np

from ingest.drafting.readings import ColumnReading, Readings, Status, is_ingredient, is_result


def mark_fill_down(readings: Readings) -> None:
    settled = [reading for reading in readings if reading.settled_field]
    results = [reading for reading in settled if is_result(reading.option.field)]
    ages = [reading for reading in settled if reading.settled_field == "age_days"]
    tested = _any_filled(results or ages)
    if not tested.any():
        return
    recipe = _recipe(settled)
    starts = _any_filled(recipe) if recipe else tested
    continued = tested & ~starts
    in_blocks = starts[tested.argmax()] and continued.sum() >= 0.25 * tested.sum()
    for reading in settled:
        filled = reading.column.cells.filled
        if reading.option.field.role == "target" or reading in results or not filled.any():
            continue
        at_starts = not filled[continued].any() and (reading in recipe or filled[starts & tested].all())
        if (
            (in_blocks and at_starts)
            or (reading in ages and _heads_its_specimens(reading, tested, recipe))
            or (results and _heads_its_mixes(reading, tested))
        ):
            reading.fill_down = True
            reading.assume("written once for the rows below it")
    _doubt_carried_ingredients([r for r in recipe if r.fill_down and r.option.field.blank == "zero"], starts)


def _any_filled(readings: Readings) -> np.ndarray:
    return np.any([reading.column.cells.filled for reading in readings], axis=0)


def _recipe(settled: Readings) -> list[ColumnReading]:
    """With no amounts, a ratio starts a recipe too: a control has a water/binder, but no share of slag."""
    parts = [r for r in settled if is_ingredient(r.option.field) or r.option.field.blank == "zero"]
    if any(is_ingredient(reading.option.field) for reading in parts):
        return parts
    return parts + [reading for reading in settled if reading.option.field.name.endswith("_ratio")]


def _doubt_carried_ingredients(ingredients: Readings, starts: np.ndarray) -> None:
    """A recipe that gives none of them would be read with those of the recipe above."""
    if not ingredients:
        return
    given = _any_filled(ingredients)
    if (starts & ~given)[given.argmax() :].any():
        for reading in (reading for reading in ingredients if not reading.corrected):
            reading.set_aside(
                Status.ambiguous, "is blank in some recipes, and is read as above unless the sheet says 0"
            )


def _heads_its_mixes(reading: ColumnReading, tested: np.ndarray) -> bool:
    """A study that is named at the top, seldom after that, and never twice."""
    if not reading.could_be("study", "citation"):
        return False
    texts = reading.column.texts
    return _is_sparse(reading.column.cells.filled, tested) and len(set(texts)) >= 0.9 * len(texts)


def _heads_its_specimens(age: ColumnReading, tested: np.ndarray, recipe: Readings) -> bool:
    """An age that is written once for a set of cubes: no row without one gives another recipe."""
    has_age = age.column.cells.matches(r"\d")
    ageless = np.flatnonzero(tested & ~has_age)
    for reading in recipe:
        amounts = reading.column.numbers
        if (np.isfinite(amounts[ageless]) & (amounts[ageless] != amounts[ageless - 1])).any():
            return False
    return _is_sparse(has_age, tested)


def _is_sparse(filled: np.ndarray, tested: np.ndarray) -> bool:
    return bool(filled[tested].mean() <= 0.6 and filled[: tested.argmax() + 1].any())
