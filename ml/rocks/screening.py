"""Ranking a table of rock analyses as feed for fibre."""

import numpy as np
import pandas as pd

from ml.design.judge import TOGETHER
from ml.rocks.furnace import LEAST_TOTAL_PCT, MOST_TOTAL_PCT, Furnace
from schemas.errors import PozzolanError


def screen(furnace: Furnace, rocks: pd.DataFrame) -> pd.DataFrame:
    """A row for each rock, best first. Analyses that are not whole come last, with no rank and no figures."""
    melts, total, whole = furnace.melt(rocks)
    if not whole.any():
        raise PozzolanError(
            f"No analysis totals {LEAST_TOTAL_PCT} to {MOST_TOTAL_PCT}%. Give all the major oxides by mass, "
            "with the loss on ignition."
        )
    own_conditions = rocks[[name for name in furnace.conditions if name in rocks and name != "study"]]
    assessment = furnace.assess(melts.join(own_conditions)[whole])
    table = assessment.table
    outside = pd.DataFrame({limit.text: limit.shortfall(table[limit.field]) for limit in furnace.drawable})
    asked = [limit.text for limit in furnace.asked]
    # Limits that are each met can still be too likely to be missed together.
    together = [TOGETHER] if len(furnace.judge.on_targets) > 1 and TOGETHER in assessment.broken else []
    unmet = assessment.broken[asked + together].set_axis(outside.index)
    found = table[furnace.figures()].copy()
    found.insert(0, "in_window", (outside == 0).all(axis=1).to_numpy())
    if furnace.asked:
        found.insert(1, "meets_limits", (unmet == 0).all(axis=1).to_numpy())
    faults = pd.concat([outside, unmet], axis=1) > 0
    rules = faults.columns.to_numpy()
    found["fails"] = ["; ".join(rules[row]) for row in faults.to_numpy()]

    merit = table[f"lower_{furnace.targets[0]}"] if furnace.targets else _depth(furnace, table)
    # The last key sorts first.
    keys = [-merit, ~table["in_domain"], unmet.sum(axis=1), outside.sum(axis=1)]
    found.insert(0, "rank", np.argsort(np.lexsort(keys)) + 1)

    every = pd.DataFrame({"row": rocks["row"], "rock": rocks["mix"], "oxide_total_wt_pct": total})
    every = every.join(found.astype(dict.fromkeys(found.select_dtypes(bool), "boolean")))
    every["fails"] = every["fails"].fillna("not a whole analysis")
    every.insert(0, "rank", every.pop("rank").astype("Int64"))
    return every.sort_values(["rank", "row"]).reset_index(drop=True)


def _depth(furnace: Furnace, table: pd.DataFrame) -> np.ndarray:
    """How far inside the window each melt is at its nearest edge, as a share of that range."""
    ranges = [limit for limit in furnace.drawable if np.isfinite(limit.high - limit.low)]
    shares = [(table[limit.field] - limit.low) / (limit.high - limit.low) for limit in ranges]
    return np.min(0.5 - np.abs(np.array(shares) - 0.5), axis=0)
