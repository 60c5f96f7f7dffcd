"""Filling a pool with recipes from the design space."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ml.design.judge import Judge
from ml.design.limits import AGE
from ml.design.tested import per_yielded_volume
from ml.suggest.picking import Pool
from schemas.errors import PozzolanError

DRAWN, MOST_DRAWN, ENOUGH = 1024, 8192, 300
RIVALS = 400  # the even sample stands for a list of this many distinct mixes, however large it is
MOST_CAST = 400  # tested or pending mixes to compare with, the lab's own first


@dataclass(frozen=True)
class Candidates:
    judge: Judge
    ages: tuple[float, ...]  # other than the recipes' own

    def spread_evenly(self, seed: int) -> pd.DataFrame:
        """Recipes that can be cast, from all over the space."""
        for count in (DRAWN, MOST_DRAWN):
            found, broken = self._castable(self.judge.space.sample(count, seed))
            if len(found) >= ENOUGH:
                break
        if found.empty:
            raise PozzolanError(_why_none(broken))
        return found.head(DRAWN)

    def around(self, mixes: pd.DataFrame, count: int, rng: np.random.Generator) -> pd.DataFrame:
        """Recipes near these, some very near."""
        centres = self.judge.space.encode(mixes)[rng.integers(len(mixes), size=count)]
        steps = rng.normal(size=centres.shape) * rng.uniform(0.02, 0.25, (count, 1))
        return self._castable(centres + steps)[0]

    def standing_for(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Mixes already cast, as they would be made and tested under this request."""
        space = self.judge.space
        if rows.empty:
            return rows
        mixes = rows.sort_values("study", key=lambda s: s != space.lab, kind="stable").head(MOST_CAST)
        if space.by_volume:
            mixes = per_yielded_volume(mixes, space.family)
        table = self.judge.footprint(space.recipes(space.encode(mixes)))
        faulty = pd.DataFrame(self.judge.recipe_faults(table)).any(axis=1)
        return table.assign(passed=self._passed(mixes))[~faulty]

    def pool(
        self, even: pd.DataFrame, near: pd.DataFrame, tested: pd.DataFrame, pending: pd.DataFrame
    ) -> Pool:
        parts = (even, near, tested, pending)
        mixes = pd.concat([part for part in parts if len(part)], ignore_index=True)
        origin = np.repeat(range(len(parts)), [len(part) for part in parts])
        at_age: dict[float | None, pd.DataFrame] = {None: mixes}
        for age in self.ages:
            at_age[age] = self.judge.footprint(self.judge.space.featurise(mixes.assign(**{AGE: age})))
        passed = mixes.reindex(columns=["passed"])["passed"].eq(True).to_numpy()
        return Pool(at_age, (origin == 0) * min(RIVALS / len(even), 1), origin == 2, passed, origin == 3)

    def _passed(self, mixes: pd.DataFrame) -> np.ndarray:
        """Whether each mix met every limit on a target in the lab's own tests, on average."""
        space = self.judge.space
        tested = space.tested
        own = tested[(tested["study"] == space.lab) & tested["mix_group"].isin(mixes["mix_group"])]
        passed = mixes["mix_group"].isin(own["mix_group"]).to_numpy()
        for limit in self.judge.on_targets:
            age = limit.age or space.held.values.get(AGE)
            at_age = own[own[AGE] == age] if age else own
            results = at_age.groupby("mix_group")[limit.field].mean()
            passed = passed & limit.holds(mixes["mix_group"].map(results))
        return passed

    def _castable(self, unit: np.ndarray) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The recipes that keep all rules but those that the test is to settle, and what each broke."""
        judge = self.judge
        table = judge.footprint(judge.space.recipes(unit))
        broken = pd.DataFrame(judge.recipe_faults(table) | judge.predicted_faults(table)) > 0
        return table[~broken.any(axis=1)].drop_duplicates(judge.space.recipe_fields), broken


def _why_none(broken: pd.DataFrame) -> str:
    hardest = broken.mean().sort_values(ascending=False, kind="stable")
    rules = hardest.index[:1] if hardest.iloc[0] == 1 else hardest[hardest > 0].index[:3]
    return (
        f"None of the {len(broken):,} mixes tried keeps {' together with '.join(map(repr, rules))}. "
        "Loosen a limit, widen the search with --bound, or use --explore."
    )
