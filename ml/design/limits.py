"""Limits as people write them: `compressive_strength_mpa@7>=30`, `slump_mm=100..200`."""

import math
import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from schemas.errors import PozzolanError
from schemas.family import Family
from schemas.field import Field
from schemas.units import UNITS, conversion

AGE = "age_days"
NO_LIMITS = "no limits"
ROUNDING = 1e-8  # a ratio recomputed from its amounts may miss its own bound by this much

NUMBER = r"[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?"
SUBJECT = rf"(?P<field>\w+)\s*(?:@\s*(?P<age>{NUMBER})\s*(?:d|days?)?)?"
UNIT = r"\s*(?P<unit>[^\d\s.,<>=-][^<>=]*)?"
ONE_SIDED = re.compile(rf"{SUBJECT}\s*(?P<sign>>=|<=|>|<|≥|≤)\s*(?P<value>{NUMBER}){UNIT}")
BETWEEN = re.compile(rf"{SUBJECT}\s*=\s*(?P<low>{NUMBER})\s*(?:\.\.|:)\s*(?P<high>{NUMBER}){UNIT}")
QUANTITY = re.compile(rf"(?P<value>{NUMBER}){UNIT}")


@dataclass(frozen=True)
class Limit:
    field: str
    low: float = -math.inf
    high: float = math.inf
    age: float | None = None  # None: the design's own age
    confidence: float | None = None  # a level of its own, beside the request's

    @property
    def text(self) -> str:
        subject = self.field if self.age is None else f"{self.field}@{self.age:g}"
        if math.isinf(self.high):
            return f"{subject}>={self.low:g}"
        if math.isinf(self.low):
            return f"{subject}<={self.high:g}"
        return f"{subject}={self.low:g}..{self.high:g}"

    def said(self, family: Family) -> str:
        """As people read it: `Compressive strength at 7 d ≥ 30 MPa`."""
        subject = family.field(self.field).label + (f" at {self.age:g} d" if self.age else "")
        if math.isinf(self.high):
            return f"{subject} ≥ {quantity(family, self.field, self.low)}"
        start = "≤" if math.isinf(self.low) else f"{self.low:.4g} to"
        return f"{subject} {start} {quantity(family, self.field, self.high)}"

    @property
    def scale(self) -> float:
        return max(abs(end) for end in (self.low, self.high) if math.isfinite(end)) or 1.0

    def ends(self) -> list["Limit"]:
        """The limit as one-sided limits, the lower first."""
        both = (replace(self, high=math.inf), replace(self, low=-math.inf))
        return [end for end in both if math.isfinite(end.low) or math.isfinite(end.high)]

    def shortfall(self, values: Any) -> np.ndarray:
        """How far outside each value is, relative to the limit. An unknown value is wholly outside."""
        values = np.asarray(values, dtype=float)
        outside = np.maximum(self.low - values, values - self.high) / self.scale
        return np.where(np.isnan(values), 1.0, np.where(outside > ROUNDING, outside, 0.0))

    def holds(self, values: Any) -> np.ndarray:
        return self.shortfall(values) == 0


def quantity(family: Family, name: str, value: Any) -> str:
    unit = family.field(name).unit
    return value if isinstance(value, str) else f"{value:.4g}{'' if unit in ('', '%') else ' '}{unit}"


def readable(problem: str, family: Family) -> str:
    """A design's `problem` as people read it."""
    return ", ".join(
        parse_limit(text, family).said(family) if _match_limit(text) else text for text in problem.split(", ")
    )


def _match_limit(text: str) -> re.Match[str] | None:
    return ONE_SIDED.fullmatch(text.strip()) or BETWEEN.fullmatch(text.strip())


def parse_limit(text: str, family: Family) -> Limit:
    match = _match_limit(text)
    if not match:
        target = family.targets[0]
        raise PozzolanError(
            f'Cannot read the limit {text!r}. Write it in quotes as "FIELD>=VALUE", "FIELD<=VALUE" or '
            f'"FIELD=LOW..HIGH", for example "{target}>=40".'
        )
    field, age = parse_subject(match, family)
    if match.re is BETWEEN:
        low, high = (in_field_unit(match[end], match["unit"], field) for end in ("low", "high"))
        if low > high:
            raise PozzolanError(f"In {text!r} the lower end is above the upper one. Swap them.")
        return Limit(field.name, low, high, age)
    value = in_field_unit(match["value"], match["unit"], field)
    if match["sign"] in (">=", ">", "≥"):
        return Limit(field.name, low=value, age=age)
    return Limit(field.name, high=value, age=age)


def parse_subject(match: re.Match[str], family: Family) -> tuple[Field, float | None]:
    """The numeric field, and the age if any, that a limit or an objective is about."""
    field = family.field(match["field"].lower())
    if field.kind != "number":
        raise PozzolanError(f"{field.name} is text, so it has no limits. Use --fix {field.name}=VALUE.")
    if match["age"] is None:
        return field, None
    if field.role != "target" or AGE not in family.by_name:
        raise PozzolanError(f"{field.name} does not change with age. Leave out the @{match['age']}.")
    return field, parse_value(match["age"], family.field(AGE))


def parse_value(given: object, field: Field) -> float:
    """A possible value of a numeric field, from a number or from text with an optional unit."""
    match = QUANTITY.fullmatch(str(given).strip())
    if not match:
        raise PozzolanError(f"{field.name} needs a number, with a point for decimals, not {given!r}.")
    value = in_field_unit(match["value"], match["unit"], field)
    if field.bounds and not field.bounds[0] <= value <= field.bounds[1]:
        low, high = field.bounds
        raise PozzolanError(f"{field.title} cannot be {value:g}. Give a value from {low:g} to {high:g}.")
    return value


def in_field_unit(number: str, unit: str | None, field: Field) -> float:
    if not math.isfinite(float(number)):
        raise PozzolanError(f"{number} is too large for {field.name}.")
    if not unit:
        return float(number)
    names = {s.lower().replace("³", "3"): u.name for u in UNITS.values() for s in (u.name, *u.spellings)}
    scale, offset = conversion(names.get(unit.strip().lower().replace("³", "3"), unit), field.unit)
    return float(number) * scale + offset
