"""Posing a request to the trained models."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ml.design.judge import Judge
from ml.design.neighbours import Neighbours
from ml.design.request import Request
from ml.design.space import build_space, results_for
from ml.design.tested import check_lab
from ml.results import Dataset
from schemas.errors import PozzolanError

if TYPE_CHECKING:
    from ml.model.property_model import PropertyModel

RESERVE = 0.75  # standard errors of the model; with none, simulated designs passed less often than promised


def pose(
    dataset: Dataset,
    models: Mapping[str, PropertyModel],
    footprint_sql: str,
    request: Request,
    targets: Sequence[str] = (),
) -> Judge:
    """The judge of a request. `targets` says whose results count as tested, where the request does not."""
    family = dataset.family
    named = [item for item in request.aims if item.field in family.targets]
    names = [item.field for item in named] + [family.targets[0]] * bool(request.strength_class)
    if lacking := [name for name in names if name not in models]:
        raise PozzolanError(
            f"There is no model of {lacking[0]}, only of {', '.join(models)}. "
            "Add results for it and `pozzolan run`, or leave it out."
        )
    if ageless := [item.field for item in named if item.age and not models[item.field].has_age]:
        raise PozzolanError(f"The results for {ageless[0]} have no age. Leave out the @.")
    main = next(name for name in family.targets if name in models)
    targets = [*targets, *names] or [main]
    check_lab(results_for(dataset, request, targets), request.lab)
    space = build_space(dataset, request, targets=targets)
    by_volume = [aim.field for aim in request.aims if aim.field.endswith("_m3")]
    if by_volume and not space.by_volume:
        raise PozzolanError(
            f"{by_volume[0]} is unknown here: these mixes give no whole recipes, so the design is per "
            f"{space.footprint.basis}. Use shares, ratios, {space.cost} or {space.carbon}."
        )
    judge = Judge(space, request, models, footprint_sql, Neighbours(space), RESERVE)
    if untested := [name for name in names if name not in judge.models]:
        raise PozzolanError(
            f"{untested[0]} has not been measured on {space.kind}. Leave it out, "
            f"or choose another type with --fix {space.plan.kind_field}=TYPE."
        )
    return judge
