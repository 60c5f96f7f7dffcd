from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from ingest.simulated import measure, true_mean
from ml.design.request import make_request
from ml.row_sql import run_row_sql
from ml.suggest.batch import suggest
from schemas.errors import PozzolanError
from schemas.families import FAMILIES

STRENGTH, LAB = "compressive_strength_mpa", "simulated lab A"


@pytest.fixture
def ask(demo_workspace):
    def ask(family, count=6, rows=None, awaited=None, explore=False, **request):
        """`rows` replace the demo's; none at all is a cold start."""
        dataset, footprint_sql = demo_workspace._design_inputs(family)
        trained = demo_workspace.models(family) if rows is None else {}
        if rows is not None:
            dataset = replace(dataset, rows=rows if len(rows) else dataset.rows.iloc[:0])
        asked = make_request(dataset.family, **request)
        return suggest(dataset, asked, trained, footprint_sql, count, awaited, explore)

    return ask


@pytest.fixture
def featurise(demo_workspace):
    def featurise(family, sheet):
        dataset, footprint_sql = demo_workspace._design_inputs(family)
        features = run_row_sql(dataset.feature_sql, dataset.family.reported, sheet)
        return features.assign(**run_row_sql(footprint_sql, dataset.family.fields, features))

    return featurise


@pytest.mark.parametrize("family", FAMILIES)
def test_a_cold_start_gives_distinct_whole_recipes_and_no_predictions(family, ask, featurise):
    sheet = ask(family, 8, rows=()).sheet
    assert sheet["mix"].nunique() == len(sheet) == 8
    assert sheet[list(FAMILIES[family].targets)].isna().all(axis=None)
    assert not any(name.startswith(("predicted", "probability")) for name in sheet)
    features = featurise(family, sheet)
    total = features["yield_m3"] if "yield_m3" in features else features["oxide_total_wt_pct"] / 100
    assert total.to_numpy() == pytest.approx(1, abs=1e-3)


def test_a_cold_start_spans_the_ranges_within_the_limits(ask, featurise):
    sheet = ask("concrete", 8, rows=(), require="water_binder_ratio<=0.5", exclude=["slag"]).sheet
    features = featurise("concrete", sheet)
    assert (features["slag_pct"] == 0).all()
    assert (
        features["water_binder_ratio"].min() < 0.35 < 0.45 < features["water_binder_ratio"].max() <= 0.50001
    )
    assert np.ptp(features["cement_pct"]) > 35


def test_suggestions_have_a_real_chance_and_less_carbon_than_most_that_passed(ask, demo_workspace):
    sheet = ask("concrete", require=f"{STRENGTH}>=50", objectives="carbon", lab=LAB).sheet
    passed = demo_workspace.query(f"select co2_kg_m3 from concrete where age_days = 28 and {STRENGTH} >= 50")
    assert sheet["co2_kg_m3"].max() < passed["co2_kg_m3"].quantile(0.25)
    assert np.median(true_mean("concrete", STRENGTH, sheet, LAB)) > 42
    predicted = demo_workspace.model("concrete", STRENGTH).predict(sheet)
    assert sheet[f"predicted_{STRENGTH}"].to_numpy() == pytest.approx(
        predicted[f"predicted_{STRENGTH}"], abs=0.05
    )


def test_a_seed_fixes_the_batch_and_pending_mixes_push_it_elsewhere(ask):
    request = {"require": f"{STRENGTH}>=45", "lab": LAB, "count": 3}
    first = ask("lc3", **request).sheet
    pd.testing.assert_frame_equal(first, ask("lc3", **request).sheet)
    later = ask("lc3", awaited=first, **request)
    amounts = [
        "cement_kg_m3",
        "calcined_clay_kg_m3",
        "limestone_kg_m3",
        "water_kg_m3",
        "fine_aggregate_kg_m3",
    ]
    gaps = np.abs(later.sheet[amounts].to_numpy()[:, None] - first[amounts].to_numpy()).sum(axis=2)
    assert gaps.min() > 20
    assert any("3 mixes" in note for note in later.notes)


def test_the_sheet_has_a_row_for_each_age_that_a_limit_names(ask):
    sheet = ask("geopolymer", 2, rows=(), require=[f"{STRENGTH}>=40", f"{STRENGTH}@1>=10"]).sheet
    assert sheet.groupby("mix")["age_days"].apply(sorted).tolist() == [[1, 28], [1, 28]]


def test_three_rounds_from_nothing_find_a_lighter_passing_mix_than_a_plan_of_that_size(ask, featurise):
    request, rng = {"require": f"{STRENGTH}>=50", "objectives": "carbon"}, np.random.default_rng(0)

    def cast(sheet):
        tested = sheet.assign(**{STRENGTH: measure("concrete", STRENGTH, sheet, LAB, rng)})
        return featurise("concrete", tested).assign(mix_group=sheet["mix"])

    def lightest(rows):
        return rows.loc[rows[STRENGTH] >= 50, "co2_kg_m3"].min()

    rows = pd.DataFrame()
    for _ in range(3):
        rows = pd.concat([rows, cast(ask("concrete", rows=rows, **request).sheet)], ignore_index=True)
    assert rows["mix"].is_unique
    assert lightest(rows) < lightest(cast(ask("concrete", 18, rows=(), **request).sheet).iloc[1:])


@pytest.mark.parametrize("lab", [None, "new lab"])
def test_a_lab_with_no_results_yet_may_start_from_other_peoples(ask, demo_workspace, lab):
    rows = demo_workspace._design_inputs("concrete")[0].rows.query("study < 'simulated lab C'")
    cast = rows.drop_duplicates("mix_group").head(2).assign(study=lab or "my lab", **{STRENGTH: np.nan})
    made = ask("concrete", 1, pd.concat([rows, cast], ignore_index=True), require=f"{STRENGTH}>=40", lab=lab)
    assert made.sheet["study"].item() == (lab or "my lab")
    assert "no results of this type yet" in str(made.notes) and "2 mixes" in str(made.notes)


def test_a_model_of_fibre_predicts_nothing_for_bulk_glass(ask):
    sheet = ask("basalt_fibre", 1, explore=True, fix="form=bulk glass").sheet
    assert sheet["form"].item() == "bulk glass"
    assert not any(name.startswith("predicted") for name in sheet)


def test_a_limit_that_no_recipe_keeps_is_named(ask):
    with pytest.raises(PozzolanError, match="co2_kg_m3<=5"):
        ask("concrete", rows=(), require="co2_kg_m3<=5")


def test_a_strength_out_of_reach_gives_strong_mixes_and_says_so(ask):
    made = ask("concrete", 2, require=f"{STRENGTH}>=300", lab=LAB)
    assert (made.sheet[f"predicted_{STRENGTH}"] > 60).all()
    assert any("long shots" in note for note in made.notes)
