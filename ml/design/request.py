"""What the designer asks for, read and checked against the family."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypedDict

from ml.design.limits import SUBJECT, Limit, parse_limit, parse_subject, parse_value
from ml.design.strength_classes import StrengthClass, parse_class
from schemas.design import Plan, Preset, load_plan
from schemas.errors import PozzolanError
from schemas.family import Family
from schemas.field import Field

Texts = str | Iterable[str] | None
Settings = Mapping[str, Any] | Texts
OBJECTIVE = re.compile(rf"(?P<sense>min|max)\s*:\s*{SUBJECT}")
FOOTPRINTS = ("cost", "carbon")
MOST_OBJECTIVES = 4


class Wishes(TypedDict, total=False):
    """The keywords that `design` and `suggest` share, and hand on to `make_request`."""

    fix: Settings
    bounds: Settings
    exclude: Texts
    objectives: Texts
    lab: str | None


@dataclass(frozen=True)
class Objective:
    field: str  # or `cost` or `carbon`, whose field depends on the basis of the design
    maximise: bool = False
    age: float | None = None


@dataclass(frozen=True)
class Request:
    limits: tuple[Limit, ...] = ()
    strength_class: StrengthClass | None = None
    fixed: Mapping[str, float | str] = field(default_factory=dict)
    bounds: Mapping[str, Limit] = field(default_factory=dict)
    analyses: Mapping[tuple[str, str], float] = field(default_factory=dict)  # by part and blended field
    objectives: tuple[Objective, ...] = ()
    vary: tuple[str, ...] = ()
    lab: str | None = None
    confidence: float | None = 0.9  # None: limits hold on the predicted mean only

    @property
    def aims(self) -> tuple[Limit | Objective, ...]:
        return (*self.limits, *self.objectives)

    def mentions(self, name: str) -> bool:
        return name in self.fixed or name in self.bounds or any(name == lim.field for lim in self.limits)


def make_request(
    family: Family,
    require: Texts = (),
    *,
    fix: Settings = None,
    bounds: Settings = None,
    exclude: Texts = (),
    objectives: Texts = (),
    lab: str | None = None,
    confidence: float | None = 0.9,
    preset: str | None = None,
) -> Request:
    if confidence is not None and not 0.5 <= confidence <= 0.999:
        raise PozzolanError(f"Confidence must be from 0.5 to 0.999, such as 0.9, not {confidence:g}.")
    plan = load_plan(family.name)
    start = find_preset(family, preset) if preset else Preset(description="")
    texts = (*listed(require), *start.require)
    classes = {text: grade for text in texts if (grade := parse_class(text, family))}
    if len(set(classes.values())) > 1:
        raise PozzolanError(f"Give one strength class, not {' and '.join(classes)}.")

    given, ranges = pairs(fix), _bounds(bounds, family)
    analyses = {name: given.pop(name) for name in list(given) if "." in name}
    lab = given.pop("study", lab)
    fixed = {name: _fixed_value(family, name, value) for name, value in given.items()}
    for name in (_ingredient_field(family, plan, ingredient) for ingredient in listed(exclude)):
        if fixed.setdefault(name, 0.0) != 0:
            raise PozzolanError(f"{name} is both excluded and fixed. Drop one of the two.")
    for name in sorted(fixed.keys() & ranges.keys()):
        if not ranges[name].holds(fixed[name]):
            raise PozzolanError(f"{name} is fixed at {fixed[name]:g}, outside {ranges[name].text}.")
    # What the user says wins over the preset.
    preset_fixed = {n: _fixed_value(family, n, v) for n, v in pairs(start.fix).items() if n not in ranges}
    ranges = {n: r for n, r in (_bounds(start.bounds, family) | ranges).items() if n not in fixed}
    goals = tuple(dict.fromkeys(parse_objective(text, family) for text in listed(objectives)))
    if len(goals) > MOST_OBJECTIVES:
        raise PozzolanError(f"Give at most {MOST_OBJECTIVES} objectives, and make the others limits.")
    return Request(
        limits=tuple(dict.fromkeys(parse_limit(text, family) for text in texts if text not in classes)),
        strength_class=next(iter(classes.values()), None),
        fixed=preset_fixed | fixed,
        bounds=ranges,
        analyses=dict(_analysis(family, plan, name, value) for name, value in analyses.items()),
        objectives=goals,
        vary=start.vary,
        lab=lab or None,
        confidence=confidence,
    )


def find_preset(family: Family, name: str) -> Preset:
    presets = load_plan(family.name).presets
    if name not in presets:
        choice = f"Choose from {', '.join(presets)}." if presets else "It has none."
        raise PozzolanError(f"{family.name} has no preset {name!r}. {choice}")
    return presets[name]


def parse_objective(text: str, family: Family) -> Objective:
    plain = text.strip().lower()
    if plain.removeprefix("min:") in FOOTPRINTS:
        return Objective(plain.removeprefix("min:"))
    match = OBJECTIVE.fullmatch(plain)
    if not match:
        raise PozzolanError(f"Cannot read the objective {text!r}. Use cost, carbon, min:FIELD or max:FIELD.")
    subject, age = parse_subject(match, family)
    return Objective(subject.name, match["sense"] == "max", age)


def listed(texts: Texts) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(map(str, texts or ()))


def pairs(settings: Settings) -> dict[str, Any]:
    """Names and values, from a mapping or from texts of the form NAME=VALUE."""
    if isinstance(settings, Mapping):
        return {str(name).strip().lower(): value for name, value in settings.items() if value is not None}
    found: dict[str, Any] = {}
    for text in listed(settings):
        name, _, value = (piece.strip() for piece in text.partition("="))
        if not name or not value:
            raise PozzolanError(f"Cannot read {text!r}. Write it as NAME=VALUE.")
        if found.setdefault(name.lower(), value) != value:
            raise PozzolanError(f"{name} is given two values. Give one.")
    return found


def factors(settings: Settings) -> dict[str, float]:
    """Prices or carbon factors by material."""
    given = {_as_name(name): value for name, value in pairs(settings).items()}
    return {name: parse_value(value, Field(f"The factor for {name}", name)) for name, value in given.items()}


def _as_name(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip().lower())


def _fixed_value(family: Family, name: str, given: object) -> float | str:
    subject = family.field(name)
    if subject.role == "target":
        raise PozzolanError(f'{name} is predicted, so it cannot be fixed. Use --require "{name}>={given}".')
    if subject.role == "identity":
        raise PozzolanError(f"{name} names a record and is no part of a design. Leave it out.")
    if subject.kind == "number":
        return parse_value(given, subject)
    text = str(given).strip()
    if subject.choices and text.lower() not in subject.choices:
        raise PozzolanError(f"{name} cannot be {text!r}. Choose from {', '.join(subject.choices)}.")
    return text.lower() if subject.choices else text


def _bounds(settings: Settings, family: Family) -> dict[str, Limit]:
    if isinstance(settings, Mapping):
        settings = [_range_text(name, ends) for name, ends in settings.items()]
    found: dict[str, Limit] = {}
    for limit in (parse_limit(text, family) for text in listed(settings)):
        if family.field(limit.field).role == "target":
            raise PozzolanError(f'{limit.field} is predicted. Use --require "{limit.text}".')
        earlier = found.get(limit.field, limit)
        found[limit.field] = Limit(limit.field, max(limit.low, earlier.low), min(limit.high, earlier.high))
        if found[limit.field].low > found[limit.field].high:
            raise PozzolanError(f"{earlier.text} and {limit.text} contradict each other. Drop one.")
    return found


def _range_text(name: str, ends: Any) -> str:
    if not isinstance(ends, tuple | list) or len(ends) != 2:
        raise PozzolanError(f"The bounds of {name} must be a pair, (low, high); either may be None.")
    low, high = (None if end in (math.inf, -math.inf) else end for end in ends)
    if low is None or high is None:
        return f"{name}<={high}" if low is None else f"{name}>={low}"
    return f"{name}={low}..{high}"


def ingredients(family: Family) -> dict[str, str]:
    """What can be excluded: each ingredient's name, and the field that is then zero."""
    plan = load_plan(family.name)
    dosed = {
        (p.amounts[0] if p.amounts else name).removesuffix("_kg_m3"): name
        for name, p in plan.proportions.items()
        if p.range[0] == 0 and not p.split_by
    }
    return {part: plan.share(part) for part in plan.blend.parts} | dosed


def _ingredient_field(family: Family, plan: Plan, given: str) -> str:
    known = ingredients(family)
    name = re.sub(r"(_wt_pct|_pct|_kg_m3)$", "", _as_name(given))
    if name not in known:
        raise PozzolanError(f"Cannot exclude {given!r} from {family.name}. Choose from {', '.join(known)}.")
    return known[name]


def _analysis(family: Family, plan: Plan, name: str, given: object) -> tuple[tuple[str, str], float]:
    part, _, quantity = name.partition(".")
    if part not in plan.blend.parts or quantity not in plan.blend.analyses:
        if not plan.blend.analyses:
            raise PozzolanError(f"{family.name} takes no analysis of single parts, so it cannot use {name}.")
        raise PozzolanError(
            f"Cannot use {name}. Write PART.ANALYSIS=VALUE, with one of {', '.join(plan.blend.parts)} "
            f"and one of {', '.join(plan.blend.analyses)}."
        )
    blended = plan.blend.analyses[quantity]
    return (part, blended), parse_value(given, family.field(blended))
