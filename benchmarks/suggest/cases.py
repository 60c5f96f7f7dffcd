"""Tables of tested mixes, as pools whose results stay hidden until a mix is picked."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from benchmarks.design.labs import compiled_sql
from benchmarks.timing import data_folder
from ml.results import Dataset
from ml.row_sql import run_row_sql
from schemas.families import FAMILIES

STRENGTH, CARBON = "compressive_strength_mpa", "co2_kg_m3"


@dataclass(frozen=True)
class Case:
    name: str
    dataset: Dataset  # a row for each mix
    limit: float

    @cached_property
    def goals(self) -> set[int]:
        """The three lowest-carbon mixes that reach the limit."""
        rows = self.dataset.rows
        return set(rows.loc[rows[STRENGTH] >= self.limit, CARBON].nsmallest(3).index)

    def revealed(self, cast: list[int]) -> Dataset:
        return replace(self.dataset, rows=self.dataset.rows.loc[cast].reset_index(drop=True))


def load_case(name: str, age: float, limit: float, as_published: bool = True) -> Case:
    """A public table, through the warehouse's own SQL.

    `as_published` takes carbon from the amounts and NaOH solids as the table gives them.
    """
    family, (features, footprint) = FAMILIES[name], compiled_sql()[name]
    given = pd.read_csv(data_folder() / "benchmarks" / f"{name}.csv").query("age_days == @age")
    given[STRENGTH] = given.groupby("mix")[STRENGTH].transform("mean")
    given = given.drop_duplicates("mix").reset_index(drop=True)
    rows = run_row_sql(features, family.reported, given)
    if as_published:
        batched = run_row_sql(features, family.reported, given.assign(naoh_molarity_mol_l=np.nan))
        carbon = run_row_sql(footprint, family.fields, batched)["batch_co2_kg_m3"]
    else:
        carbon = run_row_sql(footprint, family.fields, rows)[CARBON]
    # One lab casts them all, so no method is told which study a mix came from.
    rows = rows.assign(**{CARBON: carbon}, study="the lab", mix_group=rows.index)
    rows = rows[rows[CARBON].notna()].reset_index(drop=True)
    return Case(f"{name} {limit:g}@{age:g}", Dataset(family, rows, features), limit)
