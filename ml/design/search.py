"""NSGA-II over the design space, a whole generation at a time, from the measured mixes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.core.crossover import Crossover
from pymoo.core.problem import Problem
from pymoo.operators.mutation.pm import PM
from pymoo.optimize import minimize
from pymoo.util.nds.non_dominated_sorting import NonDominatedSorting

from ml.design.judge import TOGETHER, Assessment, Judge
from ml.threads import one_thread


@dataclass(frozen=True)
class Budget:
    population: int = 32
    offspring: int = 240
    generations: int = 16


class Mixes(Problem):
    """Keeps every candidate that it has judged: the front is drawn from all of them."""

    def __init__(self, judge: Judge) -> None:
        super().__init__(n_var=judge.space.size, n_obj=len(judge.objectives), n_ieq_constr=1, xl=0.0, xu=1.0)
        self.judge = judge
        self.judged: list[Assessment] = []

    def _evaluate(self, unit: np.ndarray, out: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        assessment = self.judge.assess(self.judge.space.recipes(unit))
        self.judged.append(assessment)
        out["F"], out["G"] = np.nan_to_num(assessment.objectives), violation(self.judge, assessment)
        # Children inherit the recipe that was judged, not the raw numbers that were mended into it.
        searched = len(self.judge.space.searched)
        mended = self.judge.space.encode(assessment.table)[:, :searched]
        out["X"] = np.hstack([mended, unit[:, searched:]])


class Differential(Crossover):
    """A parent, moved by the difference of two others.

    Good mixes lie along the edge of a strength limit, where several proportions must change together.
    Differences between good mixes point along that edge; the usual crossover changes one at a time.
    """

    def __init__(self) -> None:
        super().__init__(n_parents=3, n_offsprings=1, prob=1.0)

    def _do(self, problem: Problem, parents: np.ndarray, *args: Any, **kwargs: Any) -> np.ndarray:
        base, one, other = parents
        random = kwargs["random_state"]
        moved = base + random.uniform(0.3, 1.1, (len(base), 1)) * (one - other)
        taken = random.random(base.shape) < random.uniform(0.2, 0.8, (len(base), 1))
        # Clipping puts many children on the bounds, which is where the best mixes often are.
        return np.clip(np.where(taken, moved, base), 0, 1)[None]


def violation(judge: Judge, assessment: Assessment) -> np.ndarray:
    """Rules on the recipe weigh most, so that an impossible request ends at the best practical mixes."""
    soft = {TOGETHER, *(limit.text for limit in judge.on_targets)}
    weights = [1.0 if rule in soft else 10.0 for rule in assessment.broken]
    return assessment.broken.to_numpy() @ np.array(weights)


def search(judge: Judge, seed: int, budget: Budget, known: pd.DataFrame | None = None) -> Assessment:
    """Every candidate that the search looked at. It also starts from `known` recipes."""
    problem, start = Mixes(judge), starting_points(judge, seed, 2 * budget.offspring)
    algorithm = NSGA2(
        pop_size=budget.population,
        n_offsprings=budget.offspring,
        sampling=start if known is None else np.vstack([start, judge.space.encode(known)]),
        crossover=Differential(),
        mutation=PM(prob=0.5, eta=10),
        eliminate_duplicates=False,
    )
    generations = min(budget.generations, 2 * judge.space.size + 2)
    with one_thread():
        minimize(problem, algorithm, ("n_gen", generations), seed=seed, copy_algorithm=False)
    return Assessment.joined(problem.judged)


def starting_points(judge: Judge, seed: int, count: int) -> np.ndarray:
    """Up to two thirds measured mixes, the lab's own first; the rest spread evenly."""
    space, random = judge.space, np.random.default_rng(seed)
    mixes = space.similar
    order = np.argsort(random.random(len(mixes)) - (mixes["study"] == space.lab).to_numpy())
    measured = space.encode(mixes.iloc[order[: 2 * count // 3]])
    return np.vstack([measured, space.sample(count - len(measured), seed)])


def best(assessment: Assessment) -> np.ndarray:
    """Positions of the feasible candidates that no other beats on every objective, by the first objective."""
    feasible = np.flatnonzero(assessment.feasible)
    if not len(feasible):
        return feasible
    goals, first = np.unique(assessment.objectives[feasible].round(9), axis=0, return_index=True)
    return feasible[first[np.sort(NonDominatedSorting().do(goals, only_non_dominated_front=True))]]
