"""A trained model of one property of one family."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ml.model.distribution import Distribution
from ml.model.domain import Domain
from ml.model.encoding import AGE, MATURITY
from ml.model.neighbours import Neighbours
from ml.model.points import Points
from ml.model.predictor import Predictor
from ml.row_sql import run_row_sql
from ml.threads import thread_map
from schemas.errors import PozzolanError
from schemas.family import Family

PART_ROWS = 4096  # a large batch is shared among the cores in parts of this size


@dataclass(frozen=True, eq=False)
class PropertyModel:
    family: Family
    target: str
    feature_sql: str
    predictor: Predictor
    tested: Domain
    card: dict[str, Any]
    read_rows: Callable[[], pd.DataFrame]

    @cached_property
    def rows(self) -> pd.DataFrame:
        """Those that it was trained on. They can be many, and a prediction needs none."""
        return self.read_rows()

    @property
    def has_age(self) -> bool:
        return self.predictor.encoder.usual_age is not None

    @property
    def inputs(self) -> tuple[str, ...]:
        """The features that the prediction depends on."""
        clock = (AGE, MATURITY) if self.predictor.encoder.knows_curing else (AGE,)
        return self.predictor.encoder.names + (clock if self.has_age else ())

    @property
    def studies(self) -> tuple[str, ...]:
        return self.predictor.encoder.studies

    @cached_property
    def neighbours(self) -> Neighbours:
        return Neighbours(self.predictor.encoder, self.rows)

    def featurise(self, inputs: pd.DataFrame) -> pd.DataFrame:
        """Run the warehouse's own feature SQL, as it was when the model was trained."""
        return run_row_sql(self.feature_sql, self.family.reported, inputs)

    def mean(self, features: pd.DataFrame) -> np.ndarray:
        return self.predictor.mean(self.predictor.encoder.encode(features)[0])

    def distribution(self, features: pd.DataFrame) -> Distribution:
        return self._distribution(features, *self.predictor.encoder.encode(features))

    def _distribution(self, features: pd.DataFrame, points: Points, blank: np.ndarray) -> Distribution:
        untested = self.tested.untested_variance(features, self.inputs)
        return self.predictor.distribution(points, blank, untested)

    def domain(self, features: pd.DataFrame) -> np.ndarray:
        """How far each row is from what was tested; one or less is inside."""
        return self.tested.distances(features, self.predictor.encoder.encode(features)[0]).max(axis=1)

    def given(self, features: pd.DataFrame, values: ArrayLike | None = None) -> Self:
        """Conditioned on more results without a refit. With no values, on mixes cast but not yet tested."""
        results = None if values is None else np.asarray(values, float)
        return replace(self, predictor=self.predictor.given(features, results))

    def predict(self, inputs: pd.DataFrame, level: float = 0.9) -> pd.DataFrame:
        return self.predict_features(self.featurise(inputs), level)

    def predict_features(self, features: pd.DataFrame, level: float = 0.9) -> pd.DataFrame:
        if not 0 < level < 1:
            raise PozzolanError(f"The interval's level must lie between 0 and 1, such as 0.9; it is {level}.")
        parts = [features.iloc[start : start + PART_ROWS] for start in range(0, len(features), PART_ROWS)]
        return pd.concat(thread_map(partial(self._predict_part, level=level), parts or [features]))

    def _predict_part(self, features: pd.DataFrame, level: float) -> pd.DataFrame:
        points, blank = self.predictor.encoder.encode(features)
        distribution = self._distribution(features, points, blank)
        lower, upper = distribution.interval(level)
        distances = self.tested.distances(features, points)
        columns = {
            f"predicted_{self.target}": distribution.mean,
            f"lower_{self.target}": lower,
            f"upper_{self.target}": upper,
            "in_domain": distances.max(axis=1) <= 1,
            "domain_reason": self.tested.reasons(features, distances),
            "imputed": self._blank_names(blank),
        }
        return pd.DataFrame(columns, index=features.index)

    def _blank_names(self, blank: np.ndarray) -> list[str]:
        names = np.array([*(column.name for column in self.predictor.encoder.columns), AGE])
        patterns = [row.tobytes() for row in blank]
        texts = {key: ", ".join(dict.fromkeys(names[np.frombuffer(key, bool)])) for key in set(patterns)}
        return [texts[key] for key in patterns]
