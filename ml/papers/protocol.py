"""A protocol's declaration: what a protocol.yml may say."""

import re
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Literal, Self

import pydantic
import yaml
from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, FiniteFloat, PositiveInt, Tag

from ml.papers.parts.catalogue import IMPUTERS, LEARNERS, PARTS, Range, Space, Value
from schemas.errors import PozzolanError
from schemas.families import FAMILIES
from schemas.family import Family


def _as_meant(value: object) -> object:
    """YAML takes 1e-4 and None for text."""
    if isinstance(value, str) and re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)[eE][-+]?\d+", value):
        return float(value)
    return None if value == "None" else value


def _not_one(folds: int) -> int:
    if folds == 1:
        raise ValueError("give 2 folds or more, or 0 for none")
    return folds


Share = Annotated[float, Field(ge=0, le=1)]
FoldCount = Annotated[int, Field(ge=0, le=100), AfterValidator(_not_one)]
Values = Annotated[list[Annotated[Value, BeforeValidator(_as_meant)]], Field(min_length=1)]
# Told apart first, so that a mistake gets the message of its own kind alone.
RangeOrValues = Annotated[
    Annotated[Range, Tag("range")] | Annotated[Values, Tag("values")],
    Discriminator(lambda given: "range" if isinstance(given, dict | Range) else "values"),
]
Weight = Annotated[FiniteFloat, Field(ge=0)]
Weights = tuple[Weight, Weight, Weight, Weight]  # max VIF, R², RMSE, Total Multiple R

# The paper names these five choices but gives the weights of "balanced" only; the rest are ours.
FOCUS: dict[str, Weights] = {
    "vif": (0.7, 0.1, 0.1, 0.1),
    "r2": (0.1, 0.7, 0.1, 0.1),
    "rmse": (0.1, 0.1, 0.7, 0.1),
    "multiple r": (0.1, 0.1, 0.1, 0.7),
    "balanced": (0.25, 0.25, 0.25, 0.25),
}


class Section(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(extra="forbid", frozen=True)


class Screening(Section):
    max_correlation: Share = 0.8
    max_missing: Share = 0.5
    outlier_sd: Annotated[float, Field(ge=2)] | None = 5


class Selection(Section):
    population: int = Field(default=60, ge=4, le=1000)
    generations: int = Field(default=40, ge=1, le=1000)
    crossover: Share = 0.7
    mutation: Share = 0.2
    min_features: PositiveInt = 5
    trees: int = Field(default=100, ge=1, le=2000)
    screen_trees: int = Field(default=10, ge=1, le=2000)
    rule: Literal["equation 7", "table 4"] = "equation 7"
    scenarios: dict[str, Weights] = Field(default={"balanced": FOCUS["balanced"]}, min_length=1)

    @pydantic.field_validator("scenarios", mode="before")
    @classmethod
    def _expand_presets(cls, scenarios: object) -> object:
        if not isinstance(scenarios, dict):
            return scenarios
        for weights in scenarios.values():
            if isinstance(weights, str) and weights not in FOCUS:
                raise ValueError(f"give four weights or one of {', '.join(FOCUS)}, not {weights!r}")
        return {str(name): FOCUS[w] if isinstance(w, str) else w for name, w in scenarios.items()}

    @pydantic.model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if not 0 < self.crossover + self.mutation <= 1:
            raise ValueError("crossover and mutation must add up to more than 0 and at most 1")
        if not all(sum(weights) for weights in self.scenarios.values()):
            raise ValueError("each scenario needs a weight above 0")
        return self


class Search(Section):
    method: Literal["tpe", "grid"] = "tpe"
    trials: PositiveInt = 50
    prune: bool = True
    patience: PositiveInt | None = 20
    average: int = Field(default=1, ge=1, le=100)
    spaces: dict[str, dict[str, RangeOrValues]] = {}

    def space(self, part: str) -> Space:
        return self.spaces.get(part, PARTS[part].space)


class Validation(Section):
    random_splits: int = Field(default=0, ge=0, le=10_000)
    held_out: float = Field(default=0.2, gt=0, le=0.5)
    stratify: bool = False
    new_mix_folds: FoldCount = 5
    new_study_folds: FoldCount = 5
    baseline_folds: FoldCount = 0
    inner_folds: int = Field(default=5, ge=2, le=100)


class Protocol(Section):
    name: str
    features: dict[str, Annotated[list[str], Field(min_length=1)]] = {}
    keep_interpolated: bool = False
    max_rows: int = Field(default=3000, ge=20)
    screening: Screening | None = None
    scaling: Literal["z-score", "min-max"] = "z-score"
    selection: Selection | None = None
    feature_sets: list[Literal["all", "selected"]] = Field(default=["all"], min_length=1)
    imputers: list[str] = Field(default=["simple"], min_length=1)
    learners: list[str] = Field(min_length=1)
    ensembles: list[Literal["voting", "stacking"]] = []
    search: Search = Search()
    validation: Validation = Validation()

    @pydantic.field_validator("feature_sets", "imputers", "learners", "ensembles")
    @classmethod
    def _once_each(cls, names: list[str]) -> list[str]:
        return list(dict.fromkeys(names))

    @pydantic.model_validator(mode="after")
    def _names_its_parts(self) -> Self:
        for kind, names, known in (
            ("learner", self.learners, LEARNERS),
            ("imputer", self.imputers, IMPUTERS),
            ("learner or imputer", self.search.spaces, PARTS),
        ):
            for name in names:
                if name not in known:
                    raise ValueError(f"there is no {kind} {name!r}; choose from {', '.join(known)}")
        for name in self.features.keys() - FAMILIES.keys():
            raise ValueError(f"there is no family {name!r}; choose from {', '.join(FAMILIES)}")
        if "selected" in self.feature_sets and self.selection is None:
            raise ValueError("the feature set 'selected' needs a `selection` section")
        if not self.pairs:
            raise ValueError("none of these learners takes missing values; add an imputer other than 'none'")
        if not (self.validation.random_splits or self.validation.new_mix_folds):
            raise ValueError("validation needs random_splits or new_mix_folds")
        return self

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Each imputer with each learner that can follow it."""
        return [
            (imputer, learner)
            for imputer in self.imputers
            for learner in self.learners
            if imputer != "none" or LEARNERS[learner].takes_missing
        ]

    def features_of(self, family: Family) -> list[str]:
        """The features listed for this family, or else those of its default model."""
        names = list(dict.fromkeys(self.features.get(family.name, family.features)))
        # Nothing is derived from a lab's own targets, so their units say nothing.
        target_units = {field.unit for field in FAMILIES[family.name].with_role("target") if field.unit}
        for field in (family.field(name) for name in names if name not in family.features):
            restates_a_target = field.role == "derived" and field.unit in target_units
            if field.role in ("target", "identity") or restates_a_target:
                raise PozzolanError(f"{field.name} is not an input: take it out of the protocol's features.")
        return names


def protocol_text(family_name: str) -> str:
    """The packaged declaration of a family, for a user to copy and change."""
    return (files("schemas.families") / family_name / "protocol.yml").read_text(encoding="utf-8")


def load_protocol(family_name: str, path: Path | None = None) -> Protocol:
    """The declaration at `path`, or else the family's packaged one."""
    try:
        text = path.read_bytes() if path else protocol_text(family_name)
        return Protocol.model_validate(yaml.safe_load(text))
    except (OSError, yaml.YAMLError) as error:
        problem = f"cannot be read as UTF-8 YAML: {error}"
    except pydantic.ValidationError as error:
        problem = "; ".join(
            f"{'.'.join(map(str, e['loc'])) or 'protocol'}: {e['msg'].removeprefix('Value error, ')}"
            for e in error.errors()
        )
    raise PozzolanError(f"{path}: {problem}. Correct it, or delete it to use the packaged protocol.")
