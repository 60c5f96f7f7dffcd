"""A designed mix as masses to weigh: scaled, corrected for damp aggregate, rounded and judged again."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ml.design.judge import DOMAIN, TOGETHER, Judge
from ml.design.limits import NUMBER
from ml.design.recipes import Space
from ml.design.request import Settings, pairs
from ml.design.volume import COARSE, FINE, RECYCLED
from schemas.errors import PozzolanError
from schemas.units import CUBIC_YARD_M3, POUND_KG

AGGREGATES = {"fine": FINE, "coarse": COARSE, "recycled": RECYCLED}
VOLUMES_M3 = {"m3": 1.0, "l": 1e-3, "yd3": CUBIC_YARD_M3, "ft3": CUBIC_YARD_M3 / 27}
MASSES_KG = {"kg": 1.0, "g": 1e-3, "t": 1e3, "lb": POUND_KG}
SMALLEST_KG, LARGEST_KG = 0.1, 1e6
FINEST_STEP = 1e-4  # a tenth of a gram, or a ten-thousandth of a pound
ROUNDINGS_TRIED = 128
DAMPEST_PCT = 25


@dataclass(frozen=True)
class Batch:
    designed: pd.Series  # kg for each m³, or for each kg of the blend; aggregates saturated, surface dry
    weighed: pd.Series  # in the sheet's unit of mass
    steps: pd.Series
    checked: pd.Series  # the weighed recipe, judged
    broken: list[str]


def parse_size(given: float | str, units: dict[str, float], usual: str) -> tuple[float, str]:
    """The size in m³ or kg, and as the user would say it."""
    match = re.fullmatch(rf"({NUMBER})\s*([a-z]+3?)?", str(given).strip().lower().replace("³", "3"))
    unit = (match and match[2]) or usual
    if not match or unit not in units or not 0 < float(match[1]) < np.inf:
        raise PozzolanError(f"Cannot read the size {given!r}. Give a positive number of {', '.join(units)}.")
    number, symbol = float(match[1]), "L" if unit == "l" else unit.replace("3", "³")
    return number * units[unit], f"{number:g} {symbol}"


def dampness(moisture: Settings, absorption: Settings) -> dict[str, tuple[float, float]]:
    """Each aggregate's total moisture and absorption, in percent of its oven-dry mass."""
    given = [{re.sub(r"_aggregate.*", "", n): v for n, v in pairs(s).items()} for s in (moisture, absorption)]
    found = {}
    for name in given[0] | given[1]:
        if name not in AGGREGATES:
            raise PozzolanError(f"{name!r} is not an aggregate. Choose from {', '.join(AGGREGATES)}.")
        if name not in given[0] or name not in given[1]:
            raise PozzolanError(f"Give both the moisture and the absorption of the {name} aggregate.")
        texts = [str(values[name]).strip().removesuffix("%") for values in given]
        if not all(re.fullmatch(NUMBER, text) and 0 <= float(text) <= DAMPEST_PCT for text in texts):
            raise PozzolanError(
                f"Moisture and absorption of {name} aggregate must be from 0 to {DAMPEST_PCT}%."
            )
        found[AGGREGATES[name]] = (float(texts[0]), float(texts[1]))
    return found


def weigh(
    judge: Judge, mix: pd.Series, size: float, unit_kg: float, damp: dict[str, tuple[float, float]]
) -> Batch:
    """A batch of `size` m³, or kg of blend. Of the ways to round it, the closest that keeps the limits."""
    space, water = judge.space, judge.space.plan.mixing_water
    designed = _masses(space, mix)
    if not SMALLEST_KG <= designed.sum() * size <= LARGEST_KG:
        raise PozzolanError(
            f"A batch of {designed.sum() * size:.3g} kg cannot be weighed. Choose another size."
        )
    wetter = pd.Series({name: (100 + m) / (100 + a) for name, (m, a) in damp.items() if name in designed})
    exact = designed.copy()
    if len(wetter):
        free_water = (designed[wetter.index] * (wetter - 1)).sum()
        if free_water > designed.get(water, 0) + 1e-9:
            raise PozzolanError(
                f"The aggregates bring {free_water:.1f} kg/m³ of free water, and the mix has only "
                f"{designed.get(water, 0):.1f} to hold back. Dry them, or design with a bound on {water}."
            )
        exact[wetter.index] *= wetter
        exact[water] = designed.get(water, 0) - free_water
    exact *= size / unit_kg

    ups = np.random.default_rng(0).random((ROUNDINGS_TRIED, len(exact)))
    ups[0] = 0.5
    for figures in (3, 4):
        steps = np.clip(
            10.0 ** (np.floor(np.log10(exact.clip(lower=FINEST_STEP))) + 1 - figures), FINEST_STEP, 1
        )
        units = (exact / steps).round(9).to_numpy()
        weighed = (
            pd.DataFrame(np.floor(units + ups), columns=exact.index).mul(steps).round(4).drop_duplicates()
        )
        masses = weighed * unit_kg / size
        if len(wetter):
            masses[water] += (masses[wetter.index] * (1 - 1 / wetter)).sum(axis=1)
            masses[wetter.index] /= wetter
        judged = judge.assess(space.featurise(_recipes(space, mix, masses)), every_target=True)
        failures = judged.broken[_rules_to_keep(judge, judged.broken)] > 0
        error = ((weighed - exact) / steps).abs().sum(axis=1)
        chosen = (failures.sum(axis=1) * len(exact) + error).idxmin()
        if not failures.loc[chosen].any():
            break
    broken = [str(rule) for rule, failed in failures.loc[chosen].items() if failed]
    return Batch(
        designed.reindex(exact.index, fill_value=0),
        weighed.loc[chosen],
        steps,
        judged.table.loc[chosen],
        broken,
    )


def _rules_to_keep(judge: Judge, broken: pd.DataFrame) -> list[str]:
    """The user's limits. Exact values, and rules of thumb, are not lost by the last digit on a scale."""
    ranges = [limit.text for limit in (*judge.on_targets, *judge.on_recipe) if limit.low < limit.high]
    return [rule for rule in dict.fromkeys([*ranges, TOGETHER, DOMAIN]) if rule in broken]


def _masses(space: Space, mix: pd.Series) -> pd.Series:
    if space.by_volume:
        masses = {name: mix[name] for name in space.recipe_fields if name.endswith("_kg_m3")}
    else:
        masses = {name: mix.get(name, 0) / 100 for name in space.blender.fields}
        masses |= space.doses(mix.dropna(), 1.0)
    return pd.Series({name: float(mass) for name, mass in masses.items() if mass > 0})


def _recipes(space: Space, mix: pd.Series, masses: pd.DataFrame) -> pd.DataFrame:
    """The mix as it would be reported, for each row of weighed masses."""
    recipes = pd.DataFrame({name: mix[name] for name in [*space.recipe_fields, "study"]}, index=masses.index)
    if space.by_volume:
        return recipes.assign(**dict(masses.items()))
    parts = masses.columns.intersection(space.blender.fields)
    blend = masses[parts].sum(axis=1)
    recipes[parts] = masses[parts].div(blend / 100, axis=0)
    for name, dose in space.plan.proportions.items():
        if amounts := [amount for amount in dose.amounts if amount in masses]:
            recipes[name] = dose.per * masses[amounts].sum(axis=1) / blend
            if len(amounts) == 2:
                recipes[dose.split_by] = masses[amounts[0]] / masses[amounts[1]]
    return recipes
