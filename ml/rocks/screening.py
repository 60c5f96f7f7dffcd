"""Ranking a table of rock analyses as feed for fibre."""

from functools import partial

import numpy as np
import pandas as pd

from ml.design.judge import TOGETHER
from ml.rocks.furnace import LEAST_TOTAL_PCT, MOST_TOTAL_PCT, Furnace
from ml.threads import thread_map
from schemas.errors import PozzolanError

PART_ROWS = 20_000  # judged at a time, which bounds the memory that their features take
RANKED_BY = {"_outside": True, "_unmet": True, "_in_domain": False, "_merit": False}  # whether least is best


def screen(furnace: Furnace, rocks: pd.DataFrame) -> pd.DataFrame:
    """A row for each rock, best first. Analyses that are not whole come last, with no rank and no figures."""
    parts = (rocks.iloc[start : start + PART_ROWS] for start in range(0, max(len(rocks), 1), PART_ROWS))
    every = pd.concat(thread_map(partial(_screened, furnace), parts), ignore_index=True)
    if "fails" not in every:
        raise PozzolanError(
            f"No analysis totals {LEAST_TOTAL_PCT} to {MOST_TOTAL_PCT}%. Give all the major oxides by mass, "
            "with the loss on ignition."
        )
    every = every.sort_values(list(RANKED_BY), ascending=list(RANKED_BY.values()), ignore_index=True)
    every.insert(0, "rank", pd.Series(every.index + 1, dtype="Int64").where(every["fails"].notna()))
    return every.drop(columns=list(RANKED_BY)).fillna({"fails": "not a whole analysis"})


def _screened(furnace: Furnace, rocks: pd.DataFrame) -> pd.DataFrame:
    melts, total, whole = furnace.melt(rocks)
    named = pd.DataFrame({"row": rocks["row"], "rock": rocks["mix"], "oxide_total_wt_pct": total})
    if not whole.any():
        return named
    # A row's own form is not taken: a model of bulk glass would then give figures labelled as fibre.
    own_conditions = rocks[[name for name in furnace.space.held.values if name in rocks]]
    judged = _judged(furnace, melts.join(own_conditions)[whole])
    return named.join(judged.astype(dict.fromkeys(judged.select_dtypes(bool), "boolean")))


def _judged(furnace: Furnace, melts: pd.DataFrame) -> pd.DataFrame:
    """The verdicts and figures that are shown, then the columns that the melts are ranked by."""
    assessment = furnace.assess(melts)
    table = assessment.table
    outside = pd.DataFrame(
        {limit.text: limit.shortfall(table[limit.field]) for limit in furnace.drawable}, index=table.index
    )
    asked = [limit.text for limit in furnace.asked]
    # Limits that are each met can still be too likely to be missed together.
    together = [TOGETHER] if len(furnace.judge.on_targets) > 1 and TOGETHER in assessment.broken else []
    unmet = assessment.broken[asked + together]
    verdicts = pd.DataFrame({"in_window": (outside == 0).all(axis=1)})
    if asked:
        verdicts["meets_limits"] = (unmet == 0).all(axis=1)
    faults = pd.concat([outside, unmet], axis=1) > 0
    rules = faults.columns.to_numpy()
    return verdicts.join(table[furnace.figures()]).assign(
        fails=["; ".join(rules[row]) for row in faults.to_numpy()],
        _outside=outside.sum(axis=1),
        _unmet=unmet.sum(axis=1),
        _in_domain=table["in_domain"],
        _merit=table[f"lower_{furnace.targets[0]}"] if furnace.targets else _depth(furnace, table),
    )


def _depth(furnace: Furnace, table: pd.DataFrame) -> np.ndarray:
    """How far inside the window each melt is at its nearest edge, as a share of that range."""
    ranges = [limit for limit in furnace.drawable if np.isfinite(limit.high - limit.low)]
    shares = [(table[limit.field] - limit.low) / (limit.high - limit.low) for limit in ranges]
    return np.min(0.5 - np.abs(np.array(shares) - 0.5), axis=0)
