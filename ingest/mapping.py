"""The mapping: which cells of a file hold which fields. It is data, never code."""

from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

import pydantic

from ingest.mapping_file import MappingFile
from schemas.errors import PozzolanError, did_you_mean

T = TypeVar("T")
OneOrMore = Annotated[
    tuple[T, ...], pydantic.BeforeValidator(lambda v: v if isinstance(v, list | tuple) else [v])
]


class Section(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _only_known_keys(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in given:
            if key not in known:
                hint = did_you_mean(str(key), known, f"The keys here are {', '.join(known)}.", "`{}`")
                raise ValueError(f"`{key}` is not a key of a mapping. {hint}")
        return {key: value for key, value in given.items() if value not in (None, "")}


class Column(Section):
    """Where one field comes from. A bare header is short for `{column: header}`."""

    column: str | None = None
    replicates: tuple[str, ...] = ()  # their mean, with their standard deviation as the uncertainty
    sum: tuple[str, ...] = ()
    unit: str | None = None
    uncertainty: str | None = None  # the header of its ± column
    reciprocal: bool = False  # the file gives binder/water for water/binder
    since: str | None = None  # the column holds dates; the value is the days since those under this header
    day_first: bool | None = None
    fill_down: bool = False
    missing: OneOrMore[str] = ()
    values: dict[str, str] = {}
    after: str | None = None
    before: str | None = None
    runs_from: tuple[int, ...] = ()  # a serial number becomes the start of the run that it is in
    prefix: str = ""

    @pydantic.model_validator(mode="before")
    @classmethod
    def _bare_header(cls, given: object) -> object:
        if isinstance(given, list):
            raise ValueError("several columns go under `replicates:` or `sum:`, or in `results`.")
        return given if isinstance(given, dict | cls) else {"column": given}

    @pydantic.model_validator(mode="after")
    def _one_origin(self) -> Self:
        if [bool(self.column), bool(self.replicates), bool(self.sum)].count(True) != 1:
            raise ValueError("give exactly one of `column`, `replicates` and `sum`.")
        if self.since and not self.column:
            raise ValueError("`since` goes with one `column` of dates.")
        return self

    @property
    def headers(self) -> tuple[str, ...]:
        return (self.column,) if self.column else self.replicates or self.sum


class Filter(Section):
    """A condition that a row must meet, on the cells as the file has them."""

    column: OneOrMore[str] = pydantic.Field(min_length=1)  # several are added up
    is_: OneOrMore[str] = pydantic.Field(default=(), alias="is")
    is_not: OneOrMore[str] = ()
    contains: OneOrMore[str] = ()
    at_least: float | None = None
    at_most: float | None = None

    @pydantic.model_validator(mode="after")
    def _one_kind_of_test(self) -> Self:
        on_text = bool(self.is_ or self.is_not or self.contains)
        if on_text == self.on_numbers or (on_text and len(self.column) > 1):
            raise ValueError(
                "test one column with `is`, `is_not` or `contains`, or use `at_least`, `at_most`."
            )
        return self

    @property
    def on_numbers(self) -> bool:
        return self.at_least is not None or self.at_most is not None


class Result(Section):
    """One of several test results that share a row, such as one age."""

    columns: dict[str, Column] = pydantic.Field(min_length=1)
    constants: dict[str, str] = {}


class Table(Section):
    """Where a table is, and how it is written."""

    file: str
    url: str = ""
    sheet: OneOrMore[str] = ()
    cells: OneOrMore[str] = ()
    samples: Literal["rows", "columns"] = "rows"
    encoding: str | None = None
    separator: Annotated[str, pydantic.Field(min_length=1, max_length=1)] | None = None
    decimal: Literal[".", ","] | None = None
    missing: OneOrMore[str] = ()
    units: OneOrMore[str] = ()  # for the columns that state none
    keep: OneOrMore[Filter] = ()
    columns: dict[str, Column] = {}


class Join(Table):
    """A companion table, whose fields are looked up by a key."""

    key: dict[str, str] = pydantic.Field(min_length=1)  # header in the main table: header here
    optional: bool = False

    @pydantic.field_validator("key", mode="before")
    @classmethod
    def _same_header_in_both(cls, key: object) -> object:
        return key if isinstance(key, dict) else {k: k for k in (key if isinstance(key, list) else [key])}


class Mapping(Table):
    family: str
    simulated: bool = False
    description: str = ""
    credit: str = ""
    licence: str = ""
    constants: dict[str, str] = {}
    results: tuple[Result, ...] = ()
    join: OneOrMore[Join] = ()
    undecided: dict[str, str] = {}  # header: a draft's question, which stops the source until it is mapped

    _origin: MappingFile = pydantic.PrivateAttr(default=MappingFile("the mapping", ""))

    @property
    def origin(self) -> MappingFile:
        """The text that this was read from, for messages that name a line."""
        return self._origin


def parse_mapping(text: str, name: str = "the mapping") -> Mapping:
    origin = MappingFile(name, text)
    try:
        mapping = Mapping.model_validate(origin.content())
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        problem = "this key is needed." if first["type"] == "missing" else first["msg"]
        keys = ".".join(key for key in first["loc"] if isinstance(key, str))
        message = f"{keys}{': ' if keys else ''}{problem.removeprefix('Value error, ')}"
        unknown = (
            [key for key in first["input"] if f"`{key}` is not" in problem]
            if isinstance(first["input"], dict)
            else []
        )
        raise PozzolanError(f"{origin.at(*first['loc'], *unknown)}: {message}") from None
    mapping._origin = origin
    return mapping


def load_mapping(path: Path) -> Mapping:
    origin = MappingFile.read(path)
    return parse_mapping(origin.text, origin.name)
