"""Designing mixes."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

from pozzolan.api.predicting import Predicting
from schemas.errors import PozzolanError
from warehouse.reading import explained_errors, read_published

if TYPE_CHECKING:
    import pandas as pd

    from ml.design.request import Settings, Texts, Wishes
    from ml.design.result import Design
    from ml.results import Dataset

STALE = "The data has changed since the models were trained: `pozzolan run`."


class Designing(Predicting):
    def design(
        self,
        family: str,
        require: Texts = (),
        *,
        confidence: float | None = 0.9,
        prices: Settings = None,
        carbon: Settings = None,
        preset: str | None = None,
        seed: int | None = None,
        **wishes: Unpack[Wishes],
    ) -> Design:
        """The mixes that meet the limits at the least cost and carbon, or best on other objectives.

        `require` takes limits such as "compressive_strength_mpa>=40" and classes such as "C30/37".
        `confidence=None` holds them on the predicted mean only. `prices` and `carbon` replace factors,
        per kg, for this design alone. The other keywords are:

        - `fix`: inputs to hold, as {"age_days": 56}
        - `bounds`: ranges to search, as {"slag_pct": (20, 50)}
        - `exclude`: ingredients to do without
        - `objectives`: "cost", "carbon", "min:FIELD" or "max:FIELD"
        - `lab`: the `study` to design for
        """
        from ml.design.designer import design
        from ml.design.request import make_request

        declared, seed = self.folder.family(family), self._seed(seed)
        request = make_request(declared, require, confidence=confidence, preset=preset, **wishes)
        models = self.models(family)
        dataset, footprint_sql = self._design_inputs(family, prices, carbon)
        # The models' own SQL, so that `predict` gives a design's figures even if the warehouse has moved on.
        dataset = replace(dataset, feature_sql=next(iter(models.values())).feature_sql)
        made = design(dataset, models, footprint_sql, request, seed)
        stale = [STALE] if self._published(family).stale else []
        notes = [*_overrides(prices, carbon), *self._sampling_note(family), *stale]
        return replace(made, assumptions=made.assumptions + notes, cautions=made.cautions + stale)

    def preset_problems(self, family: str, preset: str) -> tuple[str, ...]:
        """The limits that a preset poses one at a time, each to be passed to `design` as `require`."""
        from ml.design.request import find_preset

        return find_preset(self.folder.family(family), preset).problems

    def batch_sheet(
        self,
        design: Design,
        pick: str | int | None = None,
        volume: float | str | None = None,
        units: str = "si",
        moisture: Settings = None,
        absorption: Settings = None,
        mass: float | str | None = None,
    ) -> dict[str, pd.DataFrame]:
        """What to weigh for one mix of a design, by name or number; the knee by default.

        `volume` is in m³ (yd³ for `units="us"`) or text such as "30 L". A design without aggregates takes
        `mass` instead. `moisture` and `absorption` are percentages for `fine` and `coarse`.
        """
        from ml.design.batch_sheet import batch_sheet

        return batch_sheet(design, pick, volume, mass, units, moisture, absorption)

    def design_choices(self, family: str) -> dict[str, Any]:
        """What a form needs to offer: labs, ingredients, presets, classes and a first limit."""
        from ml.design.request import ingredients
        from ml.design.strength_classes import AS_CUBE, CLASSES
        from schemas.design import load_plan

        declared, models, plan = self.folder.family(family), self.models(family), load_plan(family)
        labs = self.query(f"select distinct study from {declared.name} where trainable order by study")
        return {
            "labs": list(labs["study"].dropna()),
            "ingredients": list(ingredients(declared)),
            "presets": {name: preset.description for name, preset in plan.presets.items()},
            "classes": [grade.name for grade in CLASSES] if AS_CUBE in declared.by_name else [],
            "targets": list(models),
            "limit": self._stored_limit(family),
        }

    def _stored_limit(self, family: str) -> str | None:
        """The lowest strength that the last run designed for, which is therefore within reach."""
        stored = self.query("from designs where family = ?", [family]).get("problem", ())
        limits = [limit for limit in stored if ">=" in limit]
        return min(limits, key=lambda limit: (len(limit), limit), default=None)

    def _seed(self, given: int | None) -> int:
        if given is not None and given < 0:
            raise PozzolanError(f"The seed must not be negative, and is {given}.")
        return self.folder.settings.seed if given is None else given

    def _design_inputs(
        self, family: str, prices: Settings = None, carbon: Settings = None
    ) -> tuple[Dataset, str]:
        """The rows that the models rest on, and the footprint SQL at the factors as they are now."""
        from ml.design.request import factors
        from ml.results import Dataset
        from warehouse.compiled import current_footprint_sql, feature_sql
        from warehouse.records import modelled_records

        declared = self.folder.family(family)
        with read_published(self.folder) as db, explained_errors():
            dataset = Dataset(declared, modelled_records(db, declared), feature_sql(db, declared.name))
            return dataset, current_footprint_sql(db, self.folder, family, factors(prices), factors(carbon))

    def _sampling_note(self, family: str) -> list[str]:
        from warehouse.records import sampling_note

        with read_published(self.folder) as db, explained_errors():
            return sampling_note(db, self.folder.family(family))


def _overrides(prices: Settings, carbon: Settings) -> list[str]:
    from ml.design.request import pairs

    return [
        f"{name} given for this design, per kg: {', '.join(f'{m} {v}' for m, v in pairs(given).items())}."
        for name, given in (("Prices", prices), ("Carbon factors", carbon))
        if pairs(given)
    ]
