"""The mix that the Predict page opens on: a whole tested one, in as few inputs as describe it."""

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from ml.model.encoding import AGE
from ml.model.property_model import PropertyModel
from pozzolan.app.forms import USUAL_AGE, mix_inputs
from pozzolan.app.view import View
from pozzolan.report.recipes import AMOUNT
from schemas.design import load_plan

MOST_ROWS, STARTS_TRIED = 5000, 30
GAP, EXTRA_MATERIAL = 3, 1  # each counts as this many standard deviations from the middle


@lru_cache(maxsize=8)
def typical_mix(view: View) -> dict[str, Any]:
    model, main = view.workspace.model(view.name), list(view.family.main_inputs)
    tested = f"from {view.family.name} where record_id in ?::varchar[] order by source, record"
    records = model.rows["record_id"].iloc[:: len(model.rows) // MOST_ROWS + 1].tolist()
    rows = view.workspace.query(tested, [records])
    if rows.empty:  # the model is older than the data
        return {}
    offered = _offered(view)
    mixes = rows.loc[_oddness(view, model, rows).nsmallest(STARTS_TRIED).index].filter(offered)
    mixes = mixes.assign(**{AGE: USUAL_AGE}) if AGE in mixes else mixes
    inside = view.workspace.predict(view.name, mixes).filter(regex="^in_domain")
    mix = mixes.iloc[[(inside.sum(axis=1) + inside.shape[1] * inside["in_domain"]).argmax()]]

    # The registry lists what is weighed before what follows from it, so the ratios go first.
    whole = _described(model, mix)
    for name in reversed(mix.columns.drop(main)):
        if _described(model, shorter := mix.drop(columns=name)).equals(whole):
            mix = shorter
    given = mix.iloc[0].dropna().items()
    return {str(name): value if isinstance(value, str) else float(f"{value:.4g}") for name, value in given}


def _offered(view: View) -> list[str]:
    """Not those that would overrule a main input, or fail to follow it."""
    blended = load_plan(view.name).blend.analyses.values()
    names = [field.name for field in mix_inputs(view) if field.name not in blended]
    by_amounts = any(name.endswith(AMOUNT) for name in view.family.main_inputs)
    return [name for name in names if by_amounts or not name.endswith(AMOUNT) or name in view.family.features]


def _oddness(view: View, model: PropertyModel, rows: pd.DataFrame) -> pd.Series:
    main = rows.filter(sorted({*view.family.main_inputs, *model.inputs}))
    main = main.select_dtypes("number")
    others = [f.name for f in mix_inputs(view) if f.blank == "zero" and f.name not in view.family.main_inputs]
    gaps = main.isna().sum(axis=1)
    from_middle = ((main - main.median()) / main.std()).abs().replace(np.inf, 0).sum(axis=1)
    return from_middle + GAP * gaps + EXTRA_MATERIAL * (rows.filter(others) > 0).sum(axis=1)


def _described(model: PropertyModel, mix: pd.DataFrame) -> pd.DataFrame:
    return model.featurise(mix).filter(model.inputs).round(3)
