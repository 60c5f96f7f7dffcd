import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from ml.model.blend import Blend
from ml.model.card import specimen_note
from ml.model.storage import load, save
from ml.model.training import sketch
from ml.model.trees import Trees
from schemas.errors import PozzolanError

MIX = {"study": "C", "water_binder_ratio": 0.45, "slag_pct": 30.0, "binder_kg_m3": 380.0, "age_days": 28.0}


def mix(**changes):
    given = MIX | changes
    return pd.DataFrame([{"cement_pct": 100 - given["slag_pct"] - given.get("silica_fume_pct", 0)} | given])


def with_trees(model):
    process = model.predictor.process
    blend = Blend(Trees.fit(process.points, process.latent, True, True, 0), tree_share=0.5)
    return replace(model, predictor=replace(model.predictor, known_study=blend, new_study=blend))


@pytest.mark.parametrize("study", ["A", None])
def test_strength_never_falls_with_age_even_where_the_data_does(labs, study):
    rows = labs.draw(30, seed=0, ages=(3, 7, 28, 90))
    rows.loc[rows["age_days"] == 90, labs.target] *= 0.6
    model = with_trees(sketch(labs.dataset(rows), labs.target))
    asked = labs.draw(20, seed=1, ages=np.geomspace(0.1, 3000, 60)).assign(study=study)
    assert (np.diff(model.mean(asked).reshape(20, 60)) >= -1e-9).all()


def test_an_age_younger_than_any_tested_is_weaker_and_flagged(model):
    assert model.mean(mix(age_days=1.0)) < 0.7 * model.mean(mix(age_days=3.0))
    assert model.predict(mix(age_days=1.0))["domain_reason"][0] == "age_days is 1, and 3 to 28 was tested"


def test_an_unknown_study_gets_a_wider_interval(model):
    assert model.distribution(mix(study="elsewhere")).sd > 1.5 * model.distribution(mix()).sd


def test_a_missing_input_is_named_and_widens_the_interval(model):
    assert model.predict(mix(water_binder_ratio=np.nan))["imputed"][0] == "water_binder_ratio"
    assert model.distribution(mix(water_binder_ratio=np.nan)).sd > 2 * model.distribution(mix()).sd


def test_tested_mixes_are_in_the_domain(model):
    assert (model.domain(model.rows) <= 1).all()


@pytest.mark.parametrize(
    "change", [{"water_binder_ratio": 0.9}, {"silica_fume_pct": 10.0}, {"specimen_shape": "cylinder"}]
)
def test_an_untested_input_is_named_and_widens_the_interval(model, change):
    found = model.predict(mix(**change)).iloc[0]
    assert not found["in_domain"]
    assert found["domain_reason"].startswith(next(iter(change)))
    assert model.distribution(mix(**change)).spread > model.distribution(mix()).spread


def test_shares_that_do_not_add_up_are_out_of_domain(model):
    assert model.predict(mix(cement_pct=95.0))["domain_reason"][0] == "the binder shares add up to 125%"


def test_a_gap_between_tested_mixes_is_out_of_domain(labs):
    rows = labs.draw(60, seed=0)
    rows["slag_pct"] = 150 * (rows["water_binder_ratio"] - 0.3)
    found = sketch(labs.dataset(rows), labs.target).predict(mix(water_binder_ratio=0.33, slag_pct=50.0))
    assert "nearest tested mix" in found["domain_reason"][0]


def test_quantiles_and_probabilities_agree(model, labs):
    distribution = model.distribution(labs.draw(5, seed=1))
    assert distribution.probability_above(distribution.quantile(0.1)) == pytest.approx(0.9)
    assert distribution.probability_below(distribution.mean) == pytest.approx(0.5)
    assert distribution.probability_above(-np.inf) == pytest.approx(1)
    assert distribution.probability_below(np.inf) == pytest.approx(1)


def test_a_pending_mix_narrows_the_doubt_and_keeps_the_mean(model):
    before, after = model.distribution(mix()), model.given(mix()).distribution(mix())
    assert after.mean == pytest.approx(before.mean, rel=1e-4)
    assert after.model_sd < before.model_sd


def test_nearest_mixes_are_different_mixes_at_the_nearest_age(model):
    found = model.neighbours.nearest(model.rows.iloc[[7]], 3)
    assert found["record_id"][0] == model.rows["record_id"][7]
    assert found["mix_group"].nunique() == 3
    assert set(found["age_days"]) == {7}


def test_bulk_glass_is_named():
    assert "bulk glass, not on fibre" in specimen_note(pd.DataFrame({"form": ["bulk glass", "fibre"]}))
    assert not specimen_note(pd.DataFrame({"form": ["fibre"]}))


def test_a_loaded_model_predicts_exactly_the_same(model, tmp_path):
    model = with_trees(model)
    save(model, tmp_path)
    assert load(tmp_path).predict(model.rows).equals(model.predict(model.rows))
    assert json.loads((tmp_path / "card.json").read_bytes())["data_fingerprint"]


@pytest.mark.parametrize(
    "name", ["model.json", "features.sql", "card.json", "rows.parquet", "factor.bin", "manifest.json"]
)
@pytest.mark.parametrize("damage", ["cut", "delete"])
def test_a_damaged_model_says_to_retrain(model, tmp_path, name, damage):
    save(model, tmp_path)
    file = tmp_path / name
    file.write_bytes(file.read_bytes()[:-5]) if damage == "cut" else file.unlink()
    with pytest.raises(PozzolanError, match="Retrain"):
        load(tmp_path)


def test_a_blank_takes_its_studys_habit_at_no_cost(labs):
    rows = labs.draw(40, seed=0)
    warm = rows["study"].isin(["D", "E"])
    rows = rows.assign(
        curing_temperature_c=20.0 + 10 * warm, maturity_days=rows["age_days"] * (1 + 0.5 * warm)
    )
    model = sketch(labs.dataset(rows), labs.target)
    blank = model.predict_features(mix(study="E", age_days=7.0))
    given = model.predict_features(
        mix(study="E", age_days=7.0, curing_temperature_c=30.0, maturity_days=10.5)
    )
    assert blank.iloc[0, :3].tolist() == pytest.approx(given.iloc[0, :3].tolist())
    assert blank["imputed"][0] == "curing_temperature_c"
