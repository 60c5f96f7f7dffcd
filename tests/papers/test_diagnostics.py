from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.outliers_influence import variance_inflation_factor

from ml.papers.collinearity import collinearity_table
from ml.papers.parts.preparation import EncodeText
from ml.papers.parts.screening import Screen, outliers
from ml.papers.stage import study
from ml.results import NotEnoughData


@pytest.fixture
def x():
    rng = np.random.default_rng(0)
    return pd.DataFrame(rng.normal(size=(200, 4)) @ rng.normal(size=(4, 4)) + 50, columns=list("abcd"))


def test_vif_agrees_with_statsmodels(x):
    with_intercept = x.assign(one=1).to_numpy()
    expected = np.array([variance_inflation_factor(with_intercept, i) for i in range(4)])
    table = collinearity_table(x)
    np.testing.assert_allclose(table["vif"], expected, rtol=1e-8)
    assert table["total_multiple_r"][0] == pytest.approx(np.sqrt(1 - 1 / expected).sum())


def test_only_the_exactly_collinear_features_get_an_infinite_vif(x):
    table = collinearity_table(x.assign(total=x["a"] + 3 * x["b"], constant=0.1)).set_index("feature")
    assert np.isinf(table["vif"][["a", "b", "total"]]).all()
    assert (table["multiple_r"][["a", "b", "total"]] == 1).all()
    np.testing.assert_allclose(table["vif"][["c", "d"]], collinearity_table(x)["vif"][2:], rtol=1e-6)
    assert np.isnan(table["vif"]["constant"])
    assert 3 < table["total_multiple_r"].iloc[0] < 5


def test_screening_says_what_it_dropped_and_why():
    a, b = np.random.default_rng(0).normal(size=(2, 100))
    x = pd.DataFrame({"gappy twin": -a, "a": a, "b": b, "sparse": b**2, "flat": 0.1, "empty": np.nan})
    x.loc[:9, "gappy twin"] = x.loc[:59, "sparse"] = np.nan
    screen = Screen(0.8, 0.5).fit(x)
    assert screen.transform(x).columns.tolist() == ["a", "b"]
    assert screen.dropped_ == {
        "gappy twin": "r = -1.00 with a",
        "sparse": "missing in 60% of rows",
        "flat": "the same in every row",
        "empty": "never reported",
    }


def test_a_wild_value_is_an_outlier_and_a_rare_ingredient_or_a_late_age_is_not():
    x = pd.DataFrame({"size": [*np.linspace(5, 15, 199), 900], "fume": [0] * 197 + [20, 25, 30]})
    x["age"] = [1, 3, 7, 28] * 49 + [90, 90, 365, 365]
    assert np.argwhere(outliers(x, 5).to_numpy()).tolist() == [[199, 0]]


def test_text_becomes_columns_that_keep_gaps_and_ignore_new_values():
    encoder = EncodeText().fit(pd.DataFrame({"shape": ["cube", "cube", "prism"]}))
    encoded = encoder.transform(pd.DataFrame({"shape": ["prism", "ball", None]}))
    pd.testing.assert_frame_equal(encoded, pd.DataFrame({"shape=prism": [1, 0, np.nan]}))


def test_standard_effort_gives_the_diagnostics_alone(made_up, tmp_path):
    dataset = made_up()
    tables = study(dataset, "compressive_strength_mpa", "standard", 0, None, tmp_path, print).tables
    assert set(tables) == {"correlations", "collinearity", "screening", "missing_values"}
    r = tables["correlations"].set_index(["feature", "other"])["r"]
    assert r["water_binder_ratio", "compressive_strength_mpa"] < -0.9
    screening = tables["screening"].set_index("feature")
    assert screening["action"]["water_binder_ratio"] == "keep"
    assert not screening["applied"].any()
    gaps = tables["missing_values"].query("feature == 'binder_kg_m3'")
    assert gaps["missing_share"] @ gaps["rows"] == dataset.rows["binder_kg_m3"].isna().sum()


def test_too_few_rows_skip_the_stage_or_the_protocol(made_up, tmp_path):
    dataset, rest = made_up(mixes=10), ("compressive_strength_mpa", "paper", 0, None, tmp_path, print)
    skipped = study(dataset, *rest)
    assert "needs 20 different mixes" in skipped.notes[0]
    assert not skipped.tables["screening"]["applied"].any()
    with pytest.raises(NotEnoughData):
        study(replace(dataset, rows=dataset.rows[:3]), *rest)
