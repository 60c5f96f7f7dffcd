"""What a material family declares."""

from dataclasses import dataclass
from functools import cached_property

from schemas.errors import PozzolanError, did_you_mean
from schemas.field import Field, Role


@dataclass(frozen=True)
class Family:
    name: str
    label: str
    fields: tuple[Field, ...]
    features: tuple[str, ...]  # what the default model learns from
    main_inputs: tuple[str, ...]  # the few that forms show first

    @cached_property
    def by_name(self) -> dict[str, Field]:
        return {field.name: field for field in self.fields}

    def field(self, name: str) -> Field:
        if name not in self.by_name:
            hint = did_you_mean(name, self.by_name)
            raise PozzolanError(f"{self.name} has no field {name!r}. {hint}".rstrip())
        return self.by_name[name]

    def with_role(self, *roles: Role) -> tuple[Field, ...]:
        return tuple(field for field in self.fields if field.role in roles)

    @property
    def reported(self) -> tuple[Field, ...]:
        """The fields that a source can give."""
        return self.with_role("identity", "input", "target")

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(field.name for field in self.with_role("target"))
