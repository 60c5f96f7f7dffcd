"""Choosing the next experiments, and screening rocks."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, Unpack

from pozzolan.api.designing import Designing
from pozzolan.api.running import Running
from schemas.errors import PozzolanError
from schemas.field import Field

if TYPE_CHECKING:
    import pandas as pd

    from ml.design.request import Request, Settings, Texts, Wishes
    from ml.model.property_model import PropertyModel
    from ml.results import Dataset
    from ml.rocks.blending import Blend
    from ml.rocks.furnace import Furnace
    from ml.suggest.batch import Suggestion

    Table: TypeAlias = str | Path | pd.DataFrame

ROCK_FAMILY = "basalt_fibre"
PRICE = Field(
    "price_per_t",
    "Price per tonne",
    bounds=(0, 1e9),
    aliases=("price", "cost", "cost per tonne", "price per ton", "cost per t", "price per t"),
)


class Suggesting(Designing, Running):
    def suggest(
        self,
        family: str,
        count: int = 6,
        require: Texts = (),
        *,
        pending: Sequence[Table] = (),
        explore: bool = False,
        seed: int | None = None,
        progress: Callable[[str], None] = lambda message: None,
        **wishes: Unpack[Wishes],
    ) -> Suggestion:
        """The next mixes to cast, as `.sheet` with empty results and `.notes`. It works with no data at all.

        `require`, `fix`, `bounds`, `exclude`, `objectives` and `lab` are those of `design`. `pending` lists
        sheets of mixes that are cast and not yet added. `explore` goes beyond the tested ranges. Sources
        added since the last run are loaded first.
        """
        import pandas as pd

        from ingest.drafting import read_inputs
        from ml.design.request import make_request
        from ml.suggest.batch import check_count, suggest

        declared, seed = self.folder.family(family), self._seed(seed)
        request = make_request(declared, require, **wishes)
        check_count(count)
        sheets = [read_inputs(sheet, declared) for sheet in pending]
        self.run(family, until="warehouse", progress=progress)
        dataset, footprint_sql = self._design_inputs(family)
        awaited = pd.concat(sheets, ignore_index=True) if sheets else None
        trained = self._current_models(family)
        made = suggest(dataset, request, trained, footprint_sql, count, awaited, explore, seed)
        notes = (*_simulated_note(dataset), *made.notes, *self._sampling_note(family))
        return replace(made, sheet=_marked(made.sheet, dataset), notes=notes)

    def screen(
        self,
        rocks: Table,
        require: Texts = (),
        fix: Settings = None,
        lab: str | None = None,
        confidence: float | None = 0.9,
        family: str = ROCK_FAMILY,
        progress: Callable[[str], None] = lambda message: None,
    ) -> pd.DataFrame:
        """Rock analyses ranked as feed for fibre. `attrs["notes"]` holds what the user should be told."""
        from ml.design.request import make_request
        from ml.rocks.screening import screen

        request = make_request(self.folder.family(family), require, fix=fix, lab=lab, confidence=confidence)
        analyses = self._read_rocks(rocks, family)
        furnace, dataset = self._furnace(family, request, progress)
        ranked = _marked(screen(furnace, analyses), dataset)
        ranked.attrs = {"notes": [*analyses.attrs["notes"], *_simulated_note(dataset), *furnace.notes]}
        return ranked

    def blend(
        self,
        rocks: Table,
        require: Texts = (),
        additives: Texts = (),
        rock_price: float | None = None,
        fix: Settings = None,
        lab: str | None = None,
        confidence: float | None = 0.9,
        family: str = ROCK_FAMILY,
        progress: Callable[[str], None] = lambda message: None,
    ) -> Blend:
        """The cheapest blend inside the drawing window and the limits, as `.batch`, `.melt` and `.notes`.

        A rock's price per tonne is its `price_per_t`, or else `rock_price`. `additives` are oxides, such as
        "cao", at the prices of factors.csv.
        """
        from ml.design.request import listed, make_request
        from ml.rocks.blending import cheapest_blend
        from ml.rocks.ingredients import ingredients

        request = make_request(self.folder.family(family), require, fix=fix, lab=lab, confidence=confidence)
        if rock_price is not None and not 0 <= rock_price < math.inf:
            raise PozzolanError(f"The price of rock is {rock_price}. Give a number that is zero or more.")
        analyses = self._read_rocks(rocks, family)
        prices = analyses.reindex(columns=[PRICE.name])[PRICE.name]
        furnace, dataset = self._furnace(family, request, progress)
        prices = prices if rock_price is None else prices.fillna(rock_price)
        stock, left_out = ingredients(furnace, analyses, prices, listed(additives))
        made = cheapest_blend(furnace, stock)
        notes = (*analyses.attrs["notes"], *left_out, *_simulated_note(dataset), *made.notes)
        return replace(made, melt=_marked(made.melt, dataset), notes=notes)

    def _read_rocks(self, rocks: Table, family: str) -> pd.DataFrame:
        from ingest.drafting import read_inputs
        from ml.rocks.furnace import load_window

        declared = self.folder.family(family)
        load_window(declared.name)
        analyses = read_inputs(rocks, replace(declared, fields=(*declared.fields, PRICE)), skip_empty=True)
        analyses["row"] = analyses.attrs.pop("rows", analyses.index + 1)
        numbered = "row " + analyses["row"].astype("str")
        analyses["mix"] = analyses["mix"].fillna(numbered) if "mix" in analyses else numbered
        return analyses

    def _furnace(
        self, family: str, request: Request, progress: Callable[[str], None]
    ) -> tuple[Furnace, Dataset]:
        from ml.rocks.furnace import Furnace

        if not self._has_table(family):
            # The moduli are defined in the warehouse's SQL.
            self.run(family, until="warehouse", progress=progress)
        dataset, footprint_sql = self._design_inputs(family)
        return Furnace(dataset, request, self._current_models(family), footprint_sql), dataset

    def _has_table(self, name: str) -> bool:
        sql = "from information_schema.tables where table_schema = 'main' and table_name = ?"
        return self.folder.published.exists() and not self.query(sql, [name]).empty

    def _current_models(self, family: str) -> dict[str, PropertyModel]:
        """The models that were trained on the data as it is now, if any."""
        named = self.query("select target from models where family = ? and not stale", [family])
        return {target: self.model(family, target) for target in named["target"]}


def _marked(table: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    return table.assign(learned_from="simulated data") if dataset.rows["simulated"].any() else table


def _simulated_note(dataset: Dataset) -> list[str]:
    said = "Learned from simulated data: this shows the method, and says nothing of real materials."
    return [said] if dataset.rows["simulated"].any() else []
