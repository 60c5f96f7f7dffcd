"""What the features look like before any model: correlation, collinearity, screening and gaps."""

import numpy as np
import pandas as pd

from ml.papers.collinearity import collinearity_table
from ml.papers.parts.preparation import EncodeText
from ml.papers.parts.screening import Screen, outliers
from ml.papers.protocol import Screening
from ml.papers.samples import Samples
from ml.threads import one_thread

MATRIX_ROWS = 200


@one_thread()
def diagnostics(samples: Samples, target: str, limits: Screening) -> dict[str, pd.DataFrame]:
    x = EncodeText().fit_transform(samples.x)
    reported = x.loc[:, x.notna().any()]
    varying = x.loc[:, x.max() > x.min()].assign(**{target: samples.y})
    pearson = varying.corr(min_periods=3).rename_axis("feature").reset_index()
    return {
        "correlations": pearson.melt("feature", var_name="other", value_name="r"),
        "collinearity": collinearity_table(reported),
        "screening": _screening(samples, x, limits),
        "missing_values": _missing_matrix(samples),
    }


def _screening(samples: Samples, x: pd.DataFrame, limits: Screening) -> pd.DataFrame:
    """A row for each feature, and one for each outlying value."""
    # A text field with one value or none has no column of its own.
    bare = samples.x.drop(columns=[column.partition("=")[0] for column in x])
    x = x.join(bare.notna().astype(float).replace(0, np.nan))
    dropped = Screen(limits.max_correlation, limits.max_missing).fit(x).dropped_
    rows = [(name, "", "drop feature" if name in dropped else "keep", dropped.get(name, "")) for name in x]
    if limits.outlier_sd:
        for name, far in outliers(samples.x, limits.outlier_sd).items():
            reason = f"is over {limits.outlier_sd:g} standard deviations from the mean"
            found = zip(samples.labels["record_id"][far], samples.x[name][far], strict=True)
            rows += [(name, record, "drop row", f"{value:g} {reason}") for record, value in found]
    return pd.DataFrame(rows, columns=["feature", "record_id", "action", "reason"])


def _missing_matrix(samples: Samples) -> pd.DataFrame:
    """The share of gaps in each feature, over runs of rows that are ordered by study."""
    gaps = samples.x.isna().iloc[
        np.argsort(pd.factorize(samples.labels["study"], sort=True)[0], kind="stable")
    ]
    step = -(-len(gaps) // MATRIX_ROWS)
    first_row = pd.Index(np.arange(len(gaps)) // step * step + 1, name="first_row")
    runs = gaps.groupby(first_row)
    table = runs.mean().assign(rows=runs.size()).reset_index()
    return table.melt(["first_row", "rows"], var_name="feature", value_name="missing_share")
