"""The bounds of a model's domain. Each gives a distance, which is over one outside it, and the reason."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ml.model.encoding import MATURITY, Column
from schemas.family import Family
from schemas.fields import glass, mixes

TOLERANCE = 0.02  # of a range, so that rounding a tested recipe leaves it inside
WHOLE_TOLERANCE = 6.0  # percentage points: sheets often give gypsum or ignition loss on top
YIELD, PLAUSIBLE_YIELDS = "yield_m3", (0.85, 1.15)
# Without these a row has no known binder, water or activator, and what is imputed would be all there is.
ESSENTIAL = ("water_binder_ratio", "na2o_dosage_pct")


@dataclass(frozen=True)
class Range:
    name: str
    low: float
    high: float

    def distance(self, features: pd.DataFrame) -> np.ndarray:
        """Zero in the middle and one at the ends; zero for a blank."""
        values = Column(self.name).read(features)
        middle, half = (self.low + self.high) / 2, (self.high - self.low) / 2
        # Near a small lower end, such as an age of one day, a share of the whole range would be too much.
        end = np.abs(np.where(values < middle, self.low, self.high))
        slack = TOLERANCE * np.minimum(np.where(end > 0, end, 2 * half or 1), 2 * half or np.inf)
        return np.nan_to_num(np.abs(values - middle) / (half + slack))

    def reasons(self, features: pd.DataFrame) -> list[str]:
        low, high = f"{self.low:.4g}", f"{self.high:.4g}"
        tested = f"only {low}" if low == high else f"{low} to {high}"
        return [f"{self.name} is {value:.4g}, and {tested} was tested" for value in features[self.name]]


@dataclass(frozen=True)
class Levels:
    name: str
    levels: tuple[str, ...]

    def distance(self, features: pd.DataFrame) -> np.ndarray:
        if self.name not in features:
            return np.zeros(len(features))
        return 2.0 * (features[self.name].notna() & ~features[self.name].isin(self.levels)).to_numpy()

    def reasons(self, features: pd.DataFrame) -> list[str]:
        tested = ", ".join(self.levels[:5])
        return [f"{self.name} is {value}, and only {tested} was tested" for value in features[self.name]]


@dataclass(frozen=True)
class Whole:
    """Shares that should add up to 100%. Each can be in range while a slip makes the mix impossible."""

    name: str
    parts: tuple[str, ...]

    def _total(self, features: pd.DataFrame) -> np.ndarray:
        return np.nansum([Column(part).read(features) for part in self.parts], axis=0)

    def distance(self, features: pd.DataFrame) -> np.ndarray:
        total = self._total(features)
        return np.where(total > 0, np.abs(total - 100) / WHOLE_TOLERANCE, 0)

    def reasons(self, features: pd.DataFrame) -> list[str]:
        return [f"the {self.name} add up to {total:.4g}%" for total in self._total(features)]


@dataclass(frozen=True)
class Volume:
    """A slip in one amount, or pounds for kilograms, can leave every ratio in range."""

    name: str
    least: float
    most: float

    def distance(self, features: pd.DataFrame) -> np.ndarray:
        filled = Column(self.name).read(features)
        return 2.0 * ((filled < self.least) | (filled > self.most))

    def reasons(self, features: pd.DataFrame) -> list[str]:
        return [f"the amounts fill {filled:.2f} m³, not 1" for filled in features[self.name]]


@dataclass(frozen=True)
class Essential:
    name: str
    share_known: float  # among the tested rows

    def distance(self, features: pd.DataFrame) -> np.ndarray:
        return 2.0 * np.isnan(Column(self.name).read(features))

    def reasons(self, features: pd.DataFrame) -> list[str]:
        said = f"the row does not determine {self.name}, as {self.share_known:.0%} of those tested do"
        return [f"{said} (write 0 for an ingredient that is absent)"] * len(features)


Bound = Range | Levels | Whole | Volume | Essential

WHOLES = (
    Whole("binder shares", tuple(f"{binder}_pct" for binder in mixes.BINDERS)),
    Whole("oxides", tuple(field.name for field in glass.BY_MASS if field.blank == "zero")),
)


def bounds_of(rows: pd.DataFrame, family: Family, names: tuple[str, ...]) -> Iterator[Bound]:
    """What the tested rows span in the features `names`, and what must hold of any mix."""
    yield from (whole for whole in WHOLES if family.by_name.keys() & set(whole.parts))
    for name in names:
        values = rows[name].dropna() if name in rows and name != MATURITY else pd.Series([])
        if len(values) and family.field(name).kind == "text":
            yield Levels(name, tuple(sorted(set(values))))
        elif len(values):
            yield Range(name, float(values.min()), float(values.max()))
        if name in ESSENTIAL and len(values) > len(rows) / 2:
            yield Essential(name, len(values) / len(rows))
    if YIELD in family.by_name:
        usual = pd.Series(Column(YIELD).read(rows)).quantile([0.025, 0.975])
        ends = np.append(usual.dropna(), PLAUSIBLE_YIELDS)
        yield Volume(YIELD, float(ends.min()), float(ends.max()))
