"""VIF and multiple R of any subset of features, all from one correlation matrix."""

import numpy as np
import pandas as pd

HIGH_VIF = 10  # the usual limit
EXACT = 1e10  # beyond this a VIF is rounding error: the feature is a linear function of the others


def correlation_matrix(x: pd.DataFrame) -> np.ndarray:
    """Pearson's r, with missing values at their column's mean. A constant column correlates with nothing."""
    centred = (x - x.mean()).fillna(0).to_numpy(float) * (x.max() > x.min()).to_numpy()
    norms = np.linalg.norm(centred, axis=0)
    unit = centred / np.where(norms > 0, norms, 1)
    return unit.T @ unit


def vif(correlation: np.ndarray) -> np.ndarray:
    """The inverse's diagonal: infinite for exactly collinear features only, and NaN for constant ones."""
    varies = np.diag(correlation) > 0
    values, vectors = np.linalg.eigh(correlation[np.ix_(varies, varies)])
    inflation = np.full(len(correlation), np.nan)
    inflation[varies] = np.maximum(vectors**2 @ (1 / np.maximum(values, 1e-16)), 1)
    return np.where(inflation > EXACT, np.inf, inflation)


def multiple_r(inflation: np.ndarray) -> np.ndarray:
    """Each feature's correlation with its regression on the others. Their sum is Total Multiple R."""
    return np.sqrt(1 - 1 / inflation)


def collinearity_table(x: pd.DataFrame) -> pd.DataFrame:
    inflation = vif(correlation_matrix(x))
    each = multiple_r(inflation)
    return pd.DataFrame(
        {"feature": x.columns, "vif": inflation, "multiple_r": each, "total_multiple_r": np.nansum(each)}
    )
