"""What is written once for many rows: a study for its mixes, a recipe for its ages, an age for its cubes."""

import numpy as np

from ingest.drafting.readings import ColumnReading, Readings, is_ingredient, is_result


def mark_fill_down(readings: Readings) -> None:
    settled = [reading for reading in readings if reading.settled_field]
    results = [reading for reading in settled if is_result(reading.option.field)]
    recipe = [r for r in settled if is_ingredient(r.option.field) or r.option.field.blank == "zero"]
    ages = [reading for reading in settled if reading.settled_field == "age_days"]
    tested = np.any([reading.column.cells.filled for reading in results or ages], axis=0)
    if not tested.any():
        return
    starts = np.any([reading.column.cells.filled for reading in recipe], axis=0) if recipe else tested
    continued = tested & ~starts
    in_blocks = starts[tested.argmax()] and continued.sum() >= 0.25 * tested.sum()
    for reading in settled:
        filled = reading.column.cells.filled
        if reading.option.field.role == "target" or reading in results or not filled.any():
            continue
        at_starts = not filled[continued].any() and (reading in recipe or filled[starts & tested].all())
        heads_a_set = reading in ages and _heads_its_specimens(filled, tested, recipe)
        if (in_blocks and at_starts) or heads_a_set or (results and _heads_its_rows(reading, tested)):
            reading.fill_down = True
            reading.assume("written once for the rows below it")


def _heads_its_rows(reading: ColumnReading, tested: np.ndarray) -> bool:
    """A study that is named at the top, seldom after that, and never twice."""
    if not reading.could_be("study", "citation"):
        return False
    texts = reading.column.texts
    return _is_sparse(reading.column.cells.filled, tested) and len(set(texts)) >= 0.9 * len(texts)


def _heads_its_specimens(age: np.ndarray, tested: np.ndarray, recipe: Readings) -> bool:
    """An age that is written once for a set of cubes: no row without one gives another recipe."""
    ageless = np.flatnonzero(tested & ~age)
    for reading in recipe:
        amounts = reading.column.numbers
        if (np.isfinite(amounts[ageless]) & (amounts[ageless] != amounts[ageless - 1])).any():
            return False
    return _is_sparse(age, tested)


def _is_sparse(filled: np.ndarray, tested: np.ndarray) -> bool:
    return bool(filled[tested].mean() <= 0.6 and filled[: tested.argmax() + 1].any())
