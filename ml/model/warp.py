"""The Box-Cox scale on which a target is modelled, so that scatter may grow with the value."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import boxcox, inv_boxcox

STARTING_POWER = 0.6
SHIFT = 0.02  # keeps a measured zero finite


@dataclass(frozen=True)
class Warp:
    origin: float
    unit: float
    centre: float
    spread: float
    power: float = STARTING_POWER

    @classmethod
    def fit(cls, values: np.ndarray) -> Self:
        # A target that can be negative has no natural zero. A distant origin leaves it nearly unwarped.
        origin = 0.0 if values.min() >= 0 else float(values.min() - 10 * np.ptp(values))
        unit = float(values.mean() - origin)
        warped = cls(origin, unit, 0.0, 1.0).to_latent(values)
        return cls(origin, unit, float(warped.mean()), float(warped.std()))

    def relative(self, values: np.ndarray) -> np.ndarray:
        return np.maximum((values - self.origin) / self.unit + SHIFT, 1e-9)

    def to_latent(self, values: np.ndarray) -> np.ndarray:
        return (boxcox(self.relative(values), self.power) - self.centre) / self.spread

    def to_values(self, latent: np.ndarray) -> np.ndarray:
        least = boxcox(SHIFT, self.power)
        warped = np.maximum(latent * self.spread + self.centre, least)
        return (inv_boxcox(warped, self.power) - inv_boxcox(least, self.power)) * self.unit + self.origin
