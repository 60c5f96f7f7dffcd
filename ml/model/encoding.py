"""From a family's features to complete, scaled numbers."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ml.model.points import UNKNOWN, Array, Points
from schemas.family import Family
from schemas.field import Field
from schemas.fields import glass

AGE, MATURITY = "age_days", "maturity_days"
# Maturity has frozen specimens all but stop, yet they set before they were frozen. Past this share of
# the age, the cold is left to the curing temperature, which is an input of its own.
SLOWEST_CLOCK = 0.25
RATIO_OFFSET = 0.15  # of its mean: keeps the logarithm of a ratio finite at zero
HABIT_SHARE, HABIT_MIXES = 0.8, 3
MOST_LEVELS = 8
IMPUTING_ROUNDS = 5
IMPUTING_RIDGE = 0.1
ANALYSIS = {field.name for field in glass.BY_MASS}


@dataclass(frozen=True)
class Column:
    """A number, perhaps on a log scale, or whether a text has one level."""

    name: str
    level: str | None = None
    log_offset: float | None = None

    def read(self, features: pd.DataFrame) -> np.ndarray:
        if self.name not in features:
            return np.full(len(features), np.nan)
        values = features[self.name]
        if self.level is not None:
            return np.where(values.isna(), np.nan, values.eq(self.level).fillna(False))
        numbers = values.to_numpy(float, na_value=np.nan)
        return numbers if self.log_offset is None else np.log(np.maximum(numbers + self.log_offset, 1e-6))


def columns_of(field: Field, rows: pd.DataFrame) -> list[Column]:
    """The columns that a field gives; none if it never varies."""
    values = rows[field.name].dropna()
    if field.kind == "text":
        counts = values.value_counts().sort_index().sort_values(ascending=False, kind="stable")
        levels = counts.index[: MOST_LEVELS if len(counts) > 2 else len(counts) - 1]
        return [Column(field.name, level=str(level)) for level in levels] if len(counts) else []
    if values.empty or values.max() - values.min() <= 1e-6 * values.abs().max():
        return []
    # Ratios, durations and whatever cannot be zero act by proportion, as water/binder does in Abrams' law.
    if field.bounds and field.bounds[0] > 0:
        return [Column(field.name, log_offset=0.0)]
    if field.name.endswith("_ratio") and values.min() >= 0:
        return [Column(field.name, log_offset=RATIO_OFFSET * float(values.mean()))]
    return [Column(field.name, log_offset=1.0 if field.unit == "days" else None)]


def _read_time(features: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Log age, and the log of how much faster than at 20 °C it has passed."""
    maturity, age = (Column(name, log_offset=0.0).read(features) for name in (MATURITY, AGE))
    age = np.where(np.isnan(age), maturity, age)
    return age, np.maximum(maturity - age, np.log(SLOWEST_CLOCK))


def _habits(values: np.ndarray, rows: pd.DataFrame) -> np.ndarray:
    """Per study, then for an unknown one: the value that it nearly always reports in a column, or NaN."""
    study, table = rows["study"].astype(str).to_numpy(), pd.DataFrame(values)
    usual = (table - table.groupby(study).transform("median")).abs() < 1e-6
    share = usual.groupby(study).sum() / table.groupby(study).count()
    enough = rows["mix_group"].groupby(study).nunique() >= HABIT_MIXES
    habits = table.groupby(study).median().where(share >= HABIT_SHARE).where(enough, axis=0)
    return np.vstack([habits.to_numpy(), np.full(values.shape[1], np.nan)])


@dataclass(frozen=True)
class Encoder:
    columns: tuple[Column, ...]
    centre: Array
    scale: Array
    covariance: Array  # of the scaled columns, for imputing one from the others
    studies: tuple[str, ...]
    habits: Array  # of the scaled columns, then of the speed of curing
    usual_age: float | None  # its logarithm; None where the target has no age
    knows_curing: bool  # if not, the clock is the age whatever the curing
    oxides: tuple[str, ...] = ()  # the features that make up one analysis

    @classmethod
    def fit(cls, rows: pd.DataFrame, family: Family, names: tuple[str, ...]) -> Self:
        fields = [family.field(name) for name in names if name in rows and name not in (AGE, MATURITY)]
        oxides = tuple(f.name for f in fields if f.name in ANALYSIS and rows[f.name].gt(0).any())
        normalised = rows.assign(**{name: rows[name] * _to_100(oxides, rows) for name in oxides})
        columns = tuple(column for field in fields for column in columns_of(field, normalised))
        raw = _read(columns, oxides, rows)
        centre = np.nanmean(raw, axis=0)
        # The deviation alone would make an ingredient that few mixes hold look enormous in those few.
        scale = np.sqrt(np.nanstd(raw, axis=0) * (np.nanmax(raw, axis=0) - np.nanmin(raw, axis=0)) / 4)
        scaled = (raw - centre) / scale
        covariance = np.eye(len(columns))
        for _ in range(IMPUTING_ROUNDS):
            complete = _impute(scaled, covariance)
            covariance = complete.T @ complete / len(complete)
        ages = rows[AGE].dropna() if AGE in names and AGE in rows else pd.Series([])
        usual_age = float(np.log(ages.mode().max())) if len(ages) else None
        studies = tuple(sorted(set(rows["study"].astype(str))))
        speed = _read_time(rows)[1]
        habits = _habits(np.column_stack([scaled, speed]), rows)
        knows_curing = bool(np.isfinite(speed).any())
        return cls(columns, centre, scale, covariance, studies, habits, usual_age, knows_curing, oxides)

    @property
    def names(self) -> tuple[str, ...]:
        """The features behind the columns, each once."""
        return tuple(dict.fromkeys([*(column.name for column in self.columns), *self.oxides]))

    def encode(self, features: pd.DataFrame) -> tuple[Points, np.ndarray]:
        """The rows as points, and which of their columns were blank, the age last.

        A blank takes its study's habit, such as its specimen, or else is imputed from the rest of its row.
        """
        unknown = np.full(len(features), UNKNOWN)
        study = pd.Index(self.studies).get_indexer(features["study"]) if "study" in features else unknown
        age, speed = np.zeros((2, len(features))) if self.usual_age is None else _read_time(features)
        scaled = (_read(self.columns, self.oxides, features) - self.centre) / self.scale
        given = np.column_stack([scaled, speed])
        known = np.where(np.isnan(given), self.habits[study], given)
        clock = np.nan_to_num(age, nan=self.usual_age or 0.0) + self.knows_curing * np.nan_to_num(
            known[:, -1]
        )
        blank = np.isnan(np.column_stack([given[:, :-1], age]))
        return Points(_impute(known[:, :-1], self.covariance), clock, study, unknown), blank


def _read(columns: tuple[Column, ...], oxides: tuple[str, ...], features: pd.DataFrame) -> np.ndarray:
    factor = _to_100(oxides, features)
    values = [column.read(features) * (factor if column.name in oxides else 1) for column in columns]
    return np.array(values).reshape(len(columns), len(features)).T


def _to_100(oxides: tuple[str, ...], features: pd.DataFrame) -> np.ndarray:
    """An analysis that totals 98% is of the same glass. Unscaled, its total would be learned as an effect."""
    total = np.nansum([Column(name).read(features) for name in oxides], axis=0)
    return 100 / np.where(total > 0, total, 100)


def _impute(scaled: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Fill blanks by ridge regression on the columns that their row does have."""
    blank = np.isnan(scaled)
    if not blank.any():
        return scaled
    complete = scaled.copy()
    patterns = pd.Series([row.tobytes() for row in blank])
    for rows in patterns.groupby(patterns).indices.values():
        absent, present = np.flatnonzero(blank[rows[0]]), np.flatnonzero(~blank[rows[0]])
        gram = covariance[np.ix_(present, present)] + IMPUTING_RIDGE * np.eye(len(present))
        weights = np.linalg.solve(gram, covariance[np.ix_(present, absent)])
        complete[np.ix_(rows, absent)] = scaled[np.ix_(rows, present)] @ weights
    return complete
