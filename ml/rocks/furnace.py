"""Turning analyses into melts, and judging melts against the drawing window, the limits and the models."""

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from ml.design.judge import Assessment, Judge, models_of_kind
from ml.design.limits import parse_limit
from ml.design.request import Objective, Request
from ml.design.space import build_space
from ml.design.tested import check_lab
from ml.model.property_model import PropertyModel
from ml.results import Dataset
from schemas.design import Declared, load_plan, read_declaration
from schemas.errors import PozzolanError

# A whole analysis: at least this with its loss on ignition, and at most this without.
LEAST_TOTAL_PCT, MOST_TOTAL_PCT = 90, 103
LOSS = "loi_wt_pct"
WINDOW = "window.yml"


class Window(Declared):
    source: str
    limits: tuple[str, ...]
    shown: tuple[str, ...]


def load_window(family: str) -> Window:
    if WINDOW not in load_plan(family).practice_files:
        raise PozzolanError(f"{family} is not melted from rock, so there is nothing to screen or blend.")
    return Window.model_validate(read_declaration(family, WINDOW))


class Furnace:
    def __init__(
        self, dataset: Dataset, request: Request, models: Mapping[str, PropertyModel], footprint_sql: str
    ) -> None:
        family, self.window = dataset.family, load_window(dataset.family.name)
        check_lab(dataset.rows, request.lab)
        self.space = space = build_space(dataset, request)
        self.oxides = [space.plan.share(part) for part in space.plan.blend.parts]
        self.conditions = {space.plan.kind_field: space.kind, "study": space.lab} | space.held.values
        if stray := sorted(
            name for name in request.fixed if name in self.oxides or name not in self.conditions
        ):
            raise PozzolanError(
                f'The rocks decide {stray[0]}. Limit it with --require "{stray[0]}=LOW..HIGH".'
            )
        models = models_of_kind(space, models)
        for limit in request.limits:
            if limit.field in family.targets and limit.field not in models:
                raise PozzolanError(
                    f"There is no up-to-date model of {limit.field} for {space.kind}. "
                    "Add results for it and `pozzolan run`, or drop the limit."
                )
        self.drawable = [parse_limit(text, family) for text in self.window.limits]
        self.asked = [end for limit in request.limits for end in limit.ends()]
        # Every target that can be predicted is judged, so that the domain flag covers all that is shown.
        self.targets = [target for target in family.targets if target in models]
        goals = tuple(Objective(target, maximise=True) for target in self.targets)
        self.judge = Judge(
            space, replace(request, limits=tuple(self.asked), objectives=goals), models, footprint_sql
        )

    @property
    def notes(self) -> list[str]:
        said = [f"The drawing window is from {self.window.source}."]
        if not self.targets:
            return [
                *said,
                "Nothing is predicted, for want of an up-to-date model: add results and `pozzolan run`.",
            ]
        held = ", ".join(f"{name} = {value}" for name, value in self.conditions.items() if value is not None)
        return [*said, f"Predictions are for {held}."]

    def melt(self, rocks: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series, pd.Series]:
        """Oxides totalling 100%, their total as analysed, and whether the analysis is whole."""
        oxides = self.space.featurise(rocks)[self.oxides]
        total = oxides.sum(axis=1)
        loss = rocks[LOSS].fillna(0) if LOSS in rocks else 0
        whole = (total + loss >= LEAST_TOTAL_PCT) & (total > 0) & (total <= MOST_TOTAL_PCT)
        return oxides.mul(100 / total, axis=0), total, whole

    def assess(self, melts: pd.DataFrame) -> Assessment:
        """A melt's own diameter or gauge length wins over the usual one."""
        conditions = {
            name: melts[name].where(melts[name].notna(), value) if name in melts else value
            for name, value in self.conditions.items()
        }
        return self.judge.assess(self.space.featurise(melts.assign(**conditions)))

    def figures(self) -> list[str]:
        """The columns of an assessment that are worth showing."""
        predicted = [f"{end}_{target}" for target in self.targets for end in ("predicted", "lower", "upper")]
        about = [self.space.plan.kind_field, *predicted, "in_domain"] if predicted else []
        return [*self.window.shown, *about, *(["probability"] if self.judge.on_targets else [])]
