"""What a family declares about designing it: the model of schemas/families/<name>/design.yml."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict

Range = tuple[float, float]
Value = float | str | None


class Declared(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Part(Declared):
    """One of the ingredients whose shares total 100%."""

    range: Range
    least: float = 0  # a smaller share is not worth a silo, and is left out
    optional: bool = False  # used only when asked for, or when too few tested mixes do without it


class Blend(Declared):
    share: str  # a part's field, from its name
    amount: str = ""
    step: float
    most_parts: int | None = None
    parts: dict[str, Part]
    # Inputs that are share-weighted means of the parts' own analyses: the analysis's name, and the field.
    analyses: dict[str, str] = {}


class Proportion(Declared):
    """A number that the search varies."""

    range: Range
    step: float
    least: float = 0
    optional: bool = False
    by_kind: dict[str, Range] = {}
    # Where it is a dose on the binder: the amounts that it gives, and its value at one kg per kg.
    amounts: tuple[str, ...] = ()
    per: float = 1
    split_by: str = ""  # the ratio of the first of two amounts to the second
    instead_of: str = ""  # used only for binders whose data lacks that proportion
    needs_volume: bool = False  # cannot be weighed against cost and carbon on a binder basis


class Footprint(Declared):
    cost: str
    carbon: str
    basis: str


class Rule(Declared):
    """Ordinary practice, kept unless the request or the tested mixes say otherwise."""

    limit: str
    unless: str = ""
    kinds: tuple[str, ...] = ()  # if given, the rule is for whole recipes of these kinds
    why: str


class Preset(Declared):
    description: str
    problems: tuple[str, ...] = ()  # one front for each of these limits
    require: tuple[str, ...] = ()
    fix: tuple[str, ...] = ()
    bounds: tuple[str, ...] = ()
    vary: tuple[str, ...] = ()  # held inputs to choose among the tested materials


class Plan(Declared):
    kind_field: str  # mixes are designed and compared within one value of this
    kinds: tuple[str, ...]  # in order of preference
    blend: Blend
    proportions: dict[str, Proportion] = {}
    # Inputs that are not searched, with their values where there is no data. A group is taken from one
    # tested mix, so that its values belong together.
    held: tuple[dict[str, Value], ...] = ()
    footprint: Footprint
    volume_footprint: Footprint | None = None  # for families that are batched by the cubic metre
    objectives: tuple[str, ...]  # the first two that can be computed are the default
    practice: tuple[Rule, ...] = ()
    practice_files: dict[str, str] = {}  # files beside this one whose `limits` are practice too, and why
    mixing_water: str = ""  # the amount that damp aggregates reduce
    presets: dict[str, Preset] = {}

    def share(self, part: str) -> str:
        return self.blend.share.format(part)

    def amount(self, part: str) -> str:
        return self.blend.amount.format(part)


def read_declaration(family: str, name: str) -> Any:
    """One of the YAML files in a family's folder."""
    return yaml.safe_load((files("schemas.families") / family / name).read_text(encoding="utf-8"))


@cache
def load_plan(family: str) -> Plan:
    plan = Plan.model_validate(read_declaration(family, "design.yml"))
    more = [
        Rule(limit=text, why=why)
        for name, why in plan.practice_files.items()
        for text in read_declaration(family, name)["limits"]
    ]
    return plan.model_copy(update={"practice": (*plan.practice, *more)})
