"""The cheapest blend of rocks and additives, by successive linear programs.

A melt's oxides are linear in its ingredients. Each limit is linearised in the oxides, through the
warehouse's own SQL and the models, and a linear program chooses among all the ingredients at once.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import linprog

from ml.design.judge import DOMAIN, TOGETHER
from ml.rocks.furnace import Furnace
from ml.rocks.ingredients import Ingredients
from schemas.errors import PozzolanError

STARTS, STEPS = 3, 14
FIRST_REACH_PCT, SHRINK = 10.0, 0.65  # how far each oxide may move in one step
NUDGE_PCT = 0.3  # for slopes; wide enough to step over a tree's stairs
SPARE = 0.0005  # kept inside each limit, so that rounding to what can be weighed does not break it
PENALTY = 1e4  # for a broken limit, beside a cost of about one


@dataclass(frozen=True)
class Blend:
    batch: pd.DataFrame  # a row for each ingredient used
    melt: pd.DataFrame  # one row: cost, oxides, moduli and predictions
    notes: tuple[str, ...]


def cheapest_blend(furnace: Furnace, stock: Ingredients) -> Blend:
    alone = _margins(furnace, stock.oxides)
    starts = np.lexsort([stock.prices / stock.yields, _shortfall(alone)])[:STARTS]
    batches = np.array([batch for start in starts for batch in _descend(furnace, stock, start)])
    melted = batches * stock.yields
    melts = melted @ stock.oxides / melted.sum(axis=1, keepdims=True)
    costs, margins = batches @ stock.prices / melted.sum(axis=1), _margins(furnace, melts)
    best = np.lexsort([costs, _shortfall(margins)])[0]
    if broken := list(margins.columns[margins.iloc[best] < 0]):
        raise PozzolanError(_why_none(furnace, melts[best], broken))
    used = np.flatnonzero(batches[best])
    batch = pd.DataFrame(
        {
            "ingredient": [stock.names[position] for position in used],
            "share_pct": batches[best, used].round(2),
            "kg_per_t_melt": (1000 * batches[best, used] / melted[best].sum()).round(1),
            "price_per_t": stock.prices[used],
        }
    ).sort_values("share_pct", ascending=False, kind="stable", ignore_index=True)
    table = furnace.assess(pd.DataFrame(melts[[best]], columns=furnace.oxides)).table
    melt = table[[*furnace.figures(), *(oxide for oxide in furnace.oxides if table[oxide].iloc[0] > 0)]]
    melt.insert(0, "cost_per_t_melt", costs[best])
    return Blend(batch, melt, tuple(furnace.notes))


def _descend(furnace: Furnace, stock: Ingredients, start: int) -> list[np.ndarray]:
    """Batches as weighed, in percent: one ingredient alone, and each step from there."""
    count, costs = len(stock.names), stock.prices / stock.yields
    oxides = np.flatnonzero(np.ptp(stock.oxides, axis=0) > 0)
    analyses, melt = stock.oxides[:, oxides], stock.oxides[start]
    batches = [100.0 * (np.arange(count) == start)]
    for step in range(STEPS):
        nudged = melt + NUDGE_PCT * np.eye(len(melt))[oxides]
        here, *moved = _margins(furnace, np.vstack([melt, 100 * nudged / (100 + NUDGE_PCT)])).to_numpy()
        slopes = (np.reshape(moved, (len(oxides), len(here))) - here) / NUDGE_PCT
        # Unknowns: each ingredient's share of the melt, then by how much each limit is broken.
        reach, unmoved = FIRST_REACH_PCT * SHRINK**step, np.zeros((len(oxides), len(here)))
        solved = linprog(
            np.append(costs / (costs.mean() or 1), np.full(len(here), PENALTY)),
            A_ub=np.block(
                [[-(analyses @ slopes).T, -np.eye(len(here))], [analyses.T, unmoved], [-analyses.T, unmoved]]
            ),
            b_ub=np.concatenate(
                [here - SPARE - melt[oxides] @ slopes, reach + melt[oxides], reach - melt[oxides]]
            ),
            A_eq=[np.append(np.ones(count), np.zeros(len(here)))],
            b_eq=[1],
        )
        shares = np.maximum(solved.x[:count], 0)
        batches.append(_weighable(shares / stock.yields))
        melt, before = shares @ stock.oxides, melt
        if np.allclose(melt, before, atol=1e-3):
            break
    return batches


def _weighable(masses: np.ndarray) -> np.ndarray:
    shares = (100 * masses / masses.sum()).round(2)
    shares[shares.argmax()] += 100 - shares.sum()
    return shares


def _margins(furnace: Furnace, melts: np.ndarray) -> pd.DataFrame:
    """A column for each rule: how far inside it each melt is, relative to the rule. Negative is broken."""
    judge = furnace.judge
    table = furnace.assess(pd.DataFrame(np.clip(melts, 0, 100), columns=furnace.oxides)).table
    # The user's own limit on a field takes the place of the window's on that side.
    sides = {(end.field, np.isfinite(end.low)) for end in furnace.asked}
    window = [
        end
        for limit in furnace.drawable
        for end in limit.ends()
        if (end.field, np.isfinite(end.low)) not in sides
    ]
    margins = {}
    for end in (*window, *furnace.asked):
        values = table.get(f"assured {end.text}", table[end.field]).to_numpy(dtype=float)
        margins[end.text] = np.minimum(values - end.low, end.high - values) / end.scale
    if len(judge.on_targets) > 1 and judge.request.confidence:
        margins[TOGETHER] = table["probability"].to_numpy() - judge.request.confidence
    if judge.on_targets:
        margins[DOMAIN] = 1 - np.max(
            [judge.models[end.field].domain(table) for end in judge.on_targets], axis=0
        )
    return pd.DataFrame(margins).fillna(-10).clip(-1e3, 1e3)


def _shortfall(margins: pd.DataFrame) -> np.ndarray:
    return -margins.clip(upper=0).sum(axis=1).to_numpy()


def _why_none(furnace: Furnace, nearest: np.ndarray, broken: list[str]) -> str:
    row = furnace.assess(pd.DataFrame([nearest], columns=furnace.oxides)).table.iloc[0]
    limits = {end.text: end for limit in (*furnace.drawable, *furnace.asked) for end in limit.ends()}
    missed = [
        f"{rule} (it reaches {row.get(f'assured {rule}', row[limits[rule].field]):.4g})"
        if rule in limits
        else repr(rule)
        for rule in broken
    ]
    return (
        f"No blend was found that keeps every limit. The nearest misses {' and '.join(missed)}. "
        "Add other rocks, allow an --additive, or loosen the limit."
    )
