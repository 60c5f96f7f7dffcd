"""Scoring a whole generation of recipes: objectives, limits, and the chance of meeting them."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import pandas as pd

from ml.design.limits import AGE, Limit
from ml.design.neighbours import Neighbours
from ml.design.recipes import Space
from ml.design.request import Objective, Request, parse_objective
from ml.design.tested import YIELD
from ml.row_sql import run_row_sql
from schemas.errors import PozzolanError

if TYPE_CHECKING:
    from ml.model.distribution import Distribution
    from ml.model.property_model import PropertyModel

INTERVAL = 0.9  # of the lower_ and upper_ columns, as in `predict`
DOMAIN, NEARBY = "inside the models' domains", "near a tested mix"
TOGETHER, COMPUTABLE = "all limits together", "objectives can be worked out"
ONE_CUBIC_METRE = Limit(YIELD, 0.9999, 1.0001)

Subject = tuple[str, float | None]  # a target, at an age other than the design's own if any
Aim = TypeVar("Aim", Limit, Objective)


@dataclass(frozen=True)
class Assessment:
    table: pd.DataFrame
    objectives: np.ndarray  # all to be minimised
    broken: pd.DataFrame  # a column for each rule: by how much it is broken, or zero

    @property
    def feasible(self) -> np.ndarray:
        return (self.broken == 0).all(axis=1).to_numpy()

    @staticmethod
    def joined(parts: list[Assessment]) -> Assessment:
        return Assessment(
            pd.concat([part.table for part in parts], ignore_index=True),
            np.concatenate([part.objectives for part in parts]),
            pd.concat([part.broken for part in parts], ignore_index=True),
        )


class Judge:
    def __init__(
        self,
        space: Space,
        request: Request,
        models: Mapping[str, PropertyModel],
        footprint_sql: str,
        neighbours: Neighbours | None = None,
        reserve: float = 0.0,
    ) -> None:
        """With `neighbours`, recipes that are far from all of them are refused.

        `reserve` is for searches, which favour the mixes that a model overrates: each limit must be cleared
        by so many more of the model's standard errors.
        """
        self.space, self.request, self.footprint_sql = space, request, footprint_sql
        self.models, self.neighbours, self.reserve = models_of_kind(space, models), neighbours, reserve
        self.assumptions: list[str] = []
        limits = list(request.limits)
        if request.strength_class:
            if space.kind != "concrete":
                raise PozzolanError(
                    f"{request.strength_class.name} is a class of concrete, and this design is of "
                    f'{space.kind or "unknown type"}. Give the strength, as "compressive_strength_mpa>=40".'
                )
            limit, said = request.strength_class.limit(space.held.values, space.featurise)
            limits.append(limit)
            self.assumptions.append(said)
        targets = space.family.targets

        def judgeable(name: str) -> bool:
            return name not in targets or name in self.models

        self.on_targets = [_at_own_age(limit, space) for limit in limits if limit.field in targets]
        self.on_recipe = [limit for limit in limits if limit.field not in targets] + list(space.limits)
        self.objectives = [o for o in objectives_for(space, request, self.models) if judgeable(o.field)]
        self.practice = [rule for rule in space.practice if judgeable(rule.limit.field)]
        self.aims: list[Limit | Objective] = [*self.on_targets, *self.on_recipe, *self.objectives]
        self.subjects = list(dict.fromkeys((a.field, a.age) for a in self.aims if a.field in self.models))

    def column(self, item: Limit | Objective) -> str:
        """Where an assessment's table has this objective's or limit's value."""
        is_target = item.field in self.space.family.targets
        return f"predicted_{subject_name((item.field, item.age))}" if is_target else item.field

    def footprint(self, features: pd.DataFrame) -> pd.DataFrame:
        """The rows with their cost and carbon at the current factors."""
        figures = run_row_sql(self.footprint_sql, self.space.family.fields, features)
        return pd.concat([features.drop(columns=figures.columns, errors="ignore"), figures], axis=1)

    def assess(self, recipes: pd.DataFrame, every_target: bool = False) -> Assessment:
        table = self.footprint(recipes)
        broken = self.recipe_faults(table)
        figures, on_targets = self._predictions(recipes, every_target)
        broken |= on_targets | self.predicted_faults(recipes)
        if self.neighbours:
            broken[NEARBY] = np.maximum(self.neighbours.distance(recipes) - 1, 0)
        table = pd.concat([table, pd.DataFrame(figures, index=table.index)], axis=1)
        goals = table[[self.column(goal) for goal in self.objectives]].to_numpy(dtype=float)
        signs = [-1 if goal.maximise else 1 for goal in self.objectives]
        return Assessment(table, goals * signs, pd.DataFrame(broken, index=table.index))

    def recipe_faults(self, table: pd.DataFrame) -> dict[str, np.ndarray]:
        """By how much recipes, with their footprints, break each rule that needs no model."""
        self._check_factors(table)
        limits = [*self.on_recipe, ONE_CUBIC_METRE] if self.space.by_volume else self.on_recipe
        faults = {limit.text: limit.shortfall(table[limit.field]) for limit in limits}
        faults |= {r.text: r.shortfall(table) for r in self.practice if r.limit.field not in self.models}
        computed = [goal.field for goal in self.objectives if goal.field not in self.models]
        return faults | {COMPUTABLE: table[computed].isna().any(axis=1).to_numpy(dtype=float)}

    def predicted_faults(self, recipes: pd.DataFrame) -> dict[str, np.ndarray]:
        """By how much recipes break each rule of practice on a predicted mean, such as slump."""
        return {
            rule.text: rule.limit.shortfall(self.models[rule.limit.field].mean(recipes))
            for rule in self.practice
            if rule.limit.field in self.models
        }

    def chance(self, recipes: pd.DataFrame) -> np.ndarray:
        return self._predictions(recipes, every_target=False)[0]["probability"]

    def missing_factors(self, table: pd.DataFrame) -> str:
        lists = table["missing_factors"].dropna().unique()
        return ", ".join(sorted({name for names in lists for name in names.split(", ")}))

    def _check_factors(self, table: pd.DataFrame) -> None:
        needed = {item.field for item in self.aims} & {self.space.cost, self.space.carbon}
        unknown = table[list(needed)].isna().any(axis=1)
        if unknown.any() and (missing := self.missing_factors(table[unknown])):
            raise PozzolanError(
                f"factors.csv lacks {missing}. Fill that in, give it for this design (--price, "
                "--carbon), or exclude the ingredient."
            )

    def _predictions(
        self, recipes: pd.DataFrame, every_target: bool
    ) -> tuple[dict[str, np.ndarray], dict[str, np.ndarray]]:
        figures, broken = {}, {}
        at_age = self.at_ages(recipes)
        shown = [(name, None) for name in self.models if every_target]
        risk, distance = np.zeros(len(recipes)), np.zeros(len(recipes))
        for subject in dict.fromkeys([*self.subjects, *shown]):
            model, features, name = self.models[subject[0]], at_age[subject[1]], subject_name(subject)
            spread = model.distribution(features)
            figures[f"predicted_{name}"] = spread.mean
            figures[f"lower_{name}"] = spread.quantile((1 - INTERVAL) / 2)
            figures[f"upper_{name}"] = spread.quantile((1 + INTERVAL) / 2)
            if subject in self.subjects:
                distance = np.maximum(distance, model.domain(features))
            limits = [limit for limit in self.on_targets if (limit.field, limit.age) == subject]
            reserve = self._reserve(model, features, spread) if limits else 0
            for limit in limits:
                level = max(limit.confidence or 0, self.request.confidence or 0)
                missing, assured, shortfall = _against(limit, spread, level, reserve * bool(level))
                risk += missing
                figures[f"assured {limit.text}"], broken[limit.text] = assured, shortfall
        # The risks are added: that is safe however the results depend on one another.
        limited = any(limit.field in self.models for limit in self.on_targets)
        figures["probability"] = np.clip(1 - risk, 0, 1) if limited else np.full(len(recipes), np.nan)
        figures["in_domain"] = distance <= 1
        if limited and self.request.confidence:
            broken[TOGETHER] = np.maximum(self.request.confidence - figures["probability"], 0)
        broken[DOMAIN] = np.maximum(distance - 1, 0)
        return figures, broken

    def _reserve(self, model: PropertyModel, features: pd.DataFrame, spread: Distribution) -> Any:
        """Only doubt about the mix counts: a search cannot exploit doubt about the lab."""
        if not self.reserve:
            return 0.0
        if self.space.lab in model.studies:
            return self.reserve * spread.model_sd
        known = model.distribution(features.assign(study=self._best_known_lab))
        return self.reserve * known.model_sd

    @cached_property
    def _best_known_lab(self) -> str:
        return self.space.similar["study"].mode().iloc[0]

    def at_ages(self, recipes: pd.DataFrame) -> dict[float | None, pd.DataFrame]:
        ages = sorted({age for _, age in self.subjects if age is not None})
        if not ages:
            return {None: recipes}
        aged = self.space.featurise(pd.concat([recipes.assign(**{AGE: a}) for a in ages], ignore_index=True))
        count = len(recipes)
        return {None: recipes} | {age: aged.iloc[i * count : (i + 1) * count] for i, age in enumerate(ages)}


def models_of_kind(space: Space, models: Mapping[str, PropertyModel]) -> dict[str, PropertyModel]:
    """The models that have seen mixes of the space's type: one of bulk glass says nothing about fibre."""
    field = space.plan.kind_field
    return {
        target: model
        for target, model in models.items()
        if space.kind is None or (field in model.rows and (model.rows[field] == space.kind).any())
    }


def objectives_for(space: Space, request: Request, known: Collection[str]) -> list[Objective]:
    """The request's objectives, or else the family's first two, leaving out targets that are not `known`."""
    names = {"cost": space.cost, "carbon": space.carbon}
    declared = (parse_objective(text, space.family) for text in space.plan.objectives)
    goals = request.objectives or [goal for goal in declared if goal.field in (*names, *known)][:2]
    return [_at_own_age(replace(goal, field=names.get(goal.field, goal.field)), space) for goal in goals]


def _at_own_age(aim: Aim, space: Space) -> Aim:
    return replace(aim, age=None) if aim.age == space.held.values.get(AGE) else aim


def _against(limit: Limit, spread: Distribution, level: float, reserve: Any) -> tuple[Any, Any, Any]:
    """The risk of missing a limit, the value assured at a level (zero: the mean), and its shortfall."""
    risk, shortfall = np.zeros((2, len(spread.mean)))
    if np.isfinite(limit.high):
        assured = (spread.quantile(level) if level else spread.mean) + reserve
        risk += spread.probability_above(limit.high - reserve)
        shortfall += replace(limit, low=-np.inf).shortfall(assured)
    if np.isfinite(limit.low):
        assured = (spread.quantile(1 - level) if level else spread.mean) - reserve
        risk += spread.probability_below(limit.low + reserve)
        shortfall += replace(limit, high=np.inf).shortfall(assured)
    return risk, assured, shortfall


def subject_name(subject: Subject) -> str:
    target, age = subject
    return target if age is None else f"{target}_at_{age:g}d".replace(".", "_")
