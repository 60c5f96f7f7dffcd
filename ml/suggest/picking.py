"""Picking a varied batch from a pool of candidates."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from ml.design.limits import Limit
from ml.design.request import Objective
from ml.model.property_model import PropertyModel
from ml.model.training import sketch
from ml.results import Dataset
from ml.suggest.coordinates import Coordinates
from ml.suggest.early_model import EarlyModel
from ml.suggest.gain import expected_gain
from ml.suggest.trends import load_trends

ENOUGH_TO_LEARN = 40  # tested mixes: a few for each input. With fewer, the early model chooses
MOST_EARLY_RESULTS = 1000  # of those few mixes, however many replicates and ages they have
OUTCOMES = (0.1, 0.3, 0.5, 0.7, 0.9)  # quantiles of a target that is an objective
# A mix is one to beat if it is awaited and likely to pass, or has passed and that was not a mere fluke.
LIKELY, FLUKE = 0.5, 0.2
CAUTIONS = (1, 3, 6)  # powers of the chance, for successive picks: a batch is not all long shots
ELBOW_ROOM = 0.6  # in coordinates: a candidate this near an awaited result loses a third of its gain
SHORTLIST = 128  # candidates that are predicted again after each pick


@dataclass(frozen=True)
class Pool:
    """Candidates, and the mixes already cast, with their features, cost and carbon."""

    at_age: Mapping[float | None, pd.DataFrame]  # the same mixes at each age asked about; None is their own
    weight: np.ndarray  # as rivals: see expected_gain
    tested: np.ndarray
    passed: np.ndarray  # met every limit on a target, in this lab
    pending: np.ndarray

    @property
    def mixes(self) -> pd.DataFrame:
        return self.at_age[None]


class Stance(NamedTuple):
    balance: np.ndarray  # weights on the objectives
    caution: float


@dataclass(frozen=True)
class Outlook:
    """What is expected of the mixes of a pool. The last axis is the mix."""

    chance: np.ndarray  # of meeting every limit
    outcomes: np.ndarray  # of each objective, to be minimised: equally likely values, in rising order

    def gains(self, pool: Pool, pending: np.ndarray, stance: Stance) -> np.ndarray:
        spreads = self.outcomes.std(axis=(1, 2))
        burdens = np.tensordot(stance.balance / np.where(spreads > 0, spreads, 1), self.outcomes, axes=1)
        passing = (pending & (self.chance >= LIKELY)) | (pool.passed & (self.chance >= FLUKE))
        rivals = pool.weight * ~(pool.tested | pending)
        return expected_gain(self.chance**stance.caution, burdens, passing, rivals)

    def revise(self, rows: np.ndarray, newer: "Outlook") -> None:
        self.chance[rows], self.outcomes[..., rows] = newer.chance, newer.outcomes


def learned_models(
    dataset: Dataset, targets: Sequence[str], trained: Mapping[str, PropertyModel]
) -> dict[str, PropertyModel]:
    """A model of each target that has enough results: the trained one, or else one fitted now."""
    enough = [t for t in targets if dataset.measured(t)["mix_group"].nunique() >= ENOUGH_TO_LEARN]
    return {target: trained.get(target) or sketch(dataset, target) for target in enough}


class Picker:
    def __init__(
        self,
        dataset: Dataset,
        limits: Sequence[Limit],  # on targets
        objectives: Sequence[Objective],
        models: Mapping[str, PropertyModel],
        usual: Pool,
    ) -> None:
        family, self.limits, self.objectives = dataset.family, limits, objectives
        self.coordinates = Coordinates(usual.mixes, family.features)
        self.beliefs: dict[tuple[str, float | None], Any] = {}
        items: list[Limit | Objective] = [*limits, *objectives]
        for item in items:
            if item.field in family.targets and (item.field, item.age) not in self.beliefs:
                self.beliefs[item.field, item.age] = models.get(item.field) or EarlyModel.fit(
                    dataset.measured(item.field).tail(MOST_EARLY_RESULTS),
                    item.field,
                    item if isinstance(item, Limit) else None,
                    self.coordinates,
                    load_trends(family.name, item.field),
                    usual.at_age[item.age],
                )
        self.cold = all(dataset.measured(target).empty for target, _ in self.beliefs)

    def pick(self, pool: Pool, count: int, rng: np.random.Generator) -> list[int]:
        """Positions in the pool, most promising first; fewer than asked if it runs out of distinct mixes."""
        places, pending = self.coordinates.of(pool.mixes), pool.pending.copy()
        picks: list[int] = []
        outlook = self.outlook(pool, pending)
        for stance in islice(self.stances(rng), count):
            cast = pool.tested | pending
            is_open = ~cast & (cdist(places, places[cast]).min(axis=1, initial=np.inf) > 1e-6)
            if not is_open.any():
                break
            if self.cold and cast.any():
                score = -_crowding(places, places[cast])
            else:
                room = is_open * _elbow_room(places, places[pending])
                if picks:
                    # Earlier picks narrow the spread near them; only the front runners are asked again.
                    runners = _leading(outlook.gains(pool, pending, stance) * room, is_open)
                    outlook.revise(runners | pending, self.outlook(pool, pending, runners | pending))
                    is_open = runners
                score = np.log(outlook.gains(pool, pending, stance) * room + 1e-300)
                # With nothing measured, the first mix is drawn by the square of its gain.
                score += rng.gumbel(size=len(score)) / 2 if self.cold else 0
            picks.append(int(np.argmax(np.where(is_open, score, -np.inf))))
            pending[picks[-1]] = True
        return picks

    def stances(self, rng: np.random.Generator) -> Iterator[Stance]:
        """One for each pick. The objectives are weighed evenly, then each alone, then at random."""
        size, cautions = len(self.objectives), cycle(CAUTIONS)
        for balance in (np.full(size, 1 / size), *np.eye(size)):
            yield Stance(balance, next(cautions))
        for caution in cautions:
            yield Stance(rng.dirichlet(np.ones(size)), caution)

    def outlook(self, pool: Pool, pending: np.ndarray, rows: np.ndarray | slice = slice(None)) -> Outlook:
        """For these rows of the pool, as if the pending mixes had tested as expected."""
        mixes, spreads = pool.mixes[rows], {}
        for (target, age), belief in self.beliefs.items():
            aware = belief.given(pool.at_age[age][pending]) if pending.any() else belief
            spreads[target, age] = aware.distribution(pool.at_age[age][rows])
        chance = np.ones(len(mixes))
        for limit in self.limits:
            chance *= _chance(limit, spreads[limit.field, limit.age])
        outcomes = np.empty((len(self.objectives), len(OUTCOMES), len(mixes)))
        for position, goal in enumerate(self.objectives):
            spread = spreads.get((goal.field, goal.age))
            outcomes[position] = [spread.quantile(q) for q in OUTCOMES] if spread else mixes[goal.field]
            outcomes[position] *= -1 if goal.maximise else 1
        return Outlook(chance, np.sort(outcomes, axis=1))


def _elbow_room(places: np.ndarray, awaited: np.ndarray) -> np.ndarray:
    return (1 - np.exp(-((cdist(places, awaited) / ELBOW_ROOM) ** 2))).prod(axis=1)


def _leading(gains: np.ndarray, is_open: np.ndarray) -> np.ndarray:
    """Which open candidates make the shortlist."""
    return is_open & np.isin(np.arange(len(gains)), np.lexsort([-gains, ~is_open])[:SHORTLIST])


def _chance(limit: Limit, spread: Any) -> np.ndarray:
    above_low = spread.probability_above(limit.low) if np.isfinite(limit.low) else 1
    above_high = spread.probability_above(limit.high) if np.isfinite(limit.high) else 0
    # Where a limit is out of every candidate's reach, the nearest miss comes first.
    nearness = 1e-9 * np.exp(-50 * limit.shortfall(spread.quantile(OUTCOMES[-1])))
    return np.maximum(above_low - above_high, nearness)


def _crowding(places: np.ndarray, taken: np.ndarray) -> np.ndarray:
    """The maximum projection criterion: low for a mix that differs from those taken on every axis."""
    slack = 0.25 / max(places.shape[1], 1)
    return sum(1 / ((places - other) ** 2 + slack).prod(axis=1) for other in taken)
