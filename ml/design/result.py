"""A finished design, ready to show."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import pandas as pd

from ml.design.limits import readable
from ml.design.picks import KNEE
from schemas.errors import PozzolanError
from schemas.family import Family

if TYPE_CHECKING:
    from ml.design.judge import Judge
    from ml.plots.plot import Plot

SAVINGS = {
    "cost_saving_vs_measured_pct": "Cost saved on cheapest tested (%)",
    "carbon_saving_vs_measured_pct": "Carbon saved on lowest tested (%)",
    "cost_saving_vs_portland_pct": "Cost saved on Portland (%)",
    "carbon_saving_vs_portland_pct": "Carbon saved on Portland (%)",
}
CHEAPEST, LOWEST_CARBON, PORTLAND = "cheapest measured", "lowest-carbon measured", "plain Portland"
BASELINES = dict(zip(SAVINGS, (CHEAPEST, LOWEST_CARBON, PORTLAND, PORTLAND), strict=True))


@dataclass(frozen=True, eq=False)
class Design:
    problem: str  # the limits, as text
    front: pd.DataFrame  # one row for each mix, numbered in `design`, named in `pick`
    measured: pd.DataFrame
    baselines: pd.DataFrame
    assumptions: list[str]
    cautions: list[str]  # those of the assumptions that a reader must not miss
    objectives: list[str]  # columns of the front
    simulated: bool
    judge: Judge = field(repr=False)

    @property
    def family(self) -> Family:
        return self.judge.space.family

    @property
    def title(self) -> str:
        return readable(self.problem, self.family)

    @property
    def recipe_columns(self) -> list[str]:
        return self.judge.space.recipe_fields

    @property
    def picks(self) -> pd.DataFrame:
        """One row for each name. A mix with two names appears twice."""
        named = self.front[self.front["pick"].notna()]
        return named.assign(pick=named["pick"].str.split(", ")).explode("pick", ignore_index=True)

    def mix(self, pick: str | int | None = None) -> pd.Series:
        """One mix of the front, by its name or number. By default the knee, or the only one."""
        picks = self.picks.set_index("pick", drop=False)
        usual = KNEE if KNEE in picks.index else picks.index[0]
        name = str(usual if pick is None else pick).strip().lower()
        if name in picks.index:
            return picks.loc[name]
        if name.isdecimal() and 1 <= int(name) <= len(self.front):
            return self.front.iloc[int(name) - 1]
        raise PozzolanError(
            f"The front has no mix {pick!r}. Choose {', '.join(picks.index)}, or 1 to {len(self.front)}."
        )

    def summary(self) -> pd.DataFrame:
        """The named mixes side by side: a labelled row for each quantity that is not held."""
        space, named = self.judge.space, self.front[self.front["pick"].notna()]
        held = [*space.held.values, *space.analyses, space.plan.kind_field, "study"]
        labels = ["pick", "design", "in_domain", "simulated"]
        rows: dict[str, list[object]] = {}
        for name in named.columns.difference(held + labels, sort=False):
            values = named[name]
            if name.startswith("predicted_"):
                lower, upper = (named[name.replace("predicted_", end, 1)] for end in ("lower_", "upper_"))
                rows[f"{title(self.family, name)}, 90% interval"] = [
                    f"{_short(mean)} ({_short(low)} to {_short(high)})"
                    for mean, low, high in zip(values, lower, upper, strict=True)
                ]
            elif name == "probability" and values.notna().any():
                rows["Chance of meeting the limits"] = [f"{min(value, 0.999):.1%}" for value in values]
            elif name == "nearest_mix":
                rows["Nearest tested mix"] = list(values)
            elif not name.startswith(("lower_", "upper_")) and (values.fillna(0) != 0).any():
                rows[title(self.family, name) + self._about_baseline(name)] = [
                    _short(value) for value in values
                ]
        headings = [f"{number}: {pick}" for number, pick in zip(named["design"], named["pick"], strict=True)]
        table = pd.DataFrame.from_dict(rows, orient="index", columns=headings)
        return table.rename_axis("simulated data" if self.simulated else "mix").reset_index()

    def _about_baseline(self, column: str) -> str:
        """A tested mix that was lucky to pass explains a negative saving."""
        chance = self.baselines.set_index("baseline")["probability"].get(BASELINES.get(column))
        return f", whose chance is {chance:.0%}" if pd.notna(chance) else ""

    def plot(self) -> Plot:
        from ml.plots.design import designs_plot

        return designs_plot([self])

    @property
    def axes(self) -> list[str]:
        """The two columns to plot: the first objectives, made up with cost and carbon."""
        return list(dict.fromkeys([*self.objectives, self.judge.space.cost, self.judge.space.carbon]))[:2]


def by_problem(designs: list[Design], tables: list[pd.DataFrame]) -> pd.DataFrame:
    """A table from each design, as one, with the problem first."""
    stacked = pd.concat(tables, keys=[one.problem for one in designs], names=["problem"])
    return stacked.reset_index("problem").reset_index(drop=True)


def title(family: Family, column: str) -> str:
    """A column of a front, as people read it."""
    name, _, age = column.removeprefix("predicted_").rpartition("_at_")
    if name in family.targets:
        subject = family.field(name)
        return f"{subject.label} at {age[:-1].replace('_', '.')} d ({subject.unit})"
    name = column.removeprefix("predicted_")
    return (
        family.field(name).title
        if name in family.by_name
        else SAVINGS.get(name, name.replace("_", " ").capitalize())
    )


def _short(value: object) -> str:
    if isinstance(value, str):
        return value
    number = float(value)  # type: ignore[arg-type]
    return "" if pd.isna(number) else f"{number:.0f}" if abs(number) >= 100 else f"{number:.3g}"
