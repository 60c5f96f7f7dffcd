"""`predict` and `explain` on a real workspace."""

import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from ingest.simulated import draw_records
from pozzolan import PozzolanError
from schemas.families import FAMILIES

STRENGTH = "compressive_strength_mpa"
MIX = {
    "cement_kg_m3": 280,
    "slag_kg_m3": 100,
    "water_kg_m3": 170,
    "superplasticizer_kg_m3": 2,
    "fine_aggregate_kg_m3": 780,
    "coarse_aggregate_kg_m3": 1050,
    "age_days": 28,
}


@pytest.mark.parametrize("family", FAMILIES)
def test_a_training_row_gets_exactly_the_features_that_the_warehouse_holds(demo_workspace, family):
    model = demo_workspace.model(family)
    reported = demo_workspace.query(f"from staging.stg_{family} order by source, record")
    held = demo_workspace.query(f"from {family} order by source, record")
    names = list(model.family.features)
    pd.testing.assert_frame_equal(
        model.featurise(reported)[names], held[names], check_dtype=False, check_exact=True
    )

    inputs = reported[
        [field.name for field in model.family.with_role("identity", "input") if field.name in reported]
    ]
    predicted = demo_workspace.predict(family, inputs.dropna(axis=1, how="all"))[f"predicted_{model.target}"]
    assert predicted.to_numpy() == pytest.approx(model.mean(held), rel=1e-9)


def test_predict_keeps_rows_in_order_and_says_what_it_rests_on(demo_workspace):
    mixes = pd.DataFrame([MIX, MIX | {"water_kg_m3": 400}, MIX | {"water_kg_m3": 150}], index=[7, 7, 2])
    found = demo_workspace.predict("concrete", mixes)
    assert found.index.tolist() == [7, 7, 2]
    assert np.argsort(found[f"predicted_{STRENGTH}"].to_numpy()).tolist() == [1, 0, 2]
    assert (found[f"lower_{STRENGTH}"] < found[f"upper_{STRENGTH}"]).all()
    assert not found["in_domain"].iloc[1] and "water_binder_ratio" in found["domain_reason"].iloc[1]
    assert found["simulated"].all() and "SIMULATED" in " ".join(found.attrs["notes"])
    assert (found[["cost_per_m3", "co2_kg_m3", "predicted_slump_mm"]].iloc[0] > 0).all()


def test_a_misspelt_study_is_pointed_out(demo_workspace):
    found = demo_workspace.predict(
        "concrete", [MIX | {"study": name} for name in ("simulated lab A", "lab Z")]
    )
    assert found["calibrated"].tolist() == [True, False]
    assert "'lab Z'" in " ".join(found.attrs["notes"])


@pytest.mark.parametrize(
    ("slip", "reason"),
    [
        ({name: 1.25 * amount for name, amount in MIX.items() if "kg" in name}, "the amounts fill 1.2"),
        ({"cement_kg_m3": None}, "does not determine water_binder_ratio"),
    ],
)
def test_a_slip_that_leaves_every_ratio_in_range_is_outside_the_domain(demo_workspace, slip, reason):
    found = demo_workspace.predict("concrete", [MIX, MIX | slip])
    assert found["in_domain"].tolist() == [True, False]
    assert reason in found["domain_reason"][1]
    for answer in (demo_workspace.explain, demo_workspace.age_curve):
        assert reason in " ".join(answer("concrete", MIX | slip).attrs["notes"])


def test_inputs_that_disagree_are_pointed_out(demo_workspace):
    shares = {"binder_kg_m3": 400, "cement_pct": 80, "slag_pct": 50, "water_binder_ratio": 0.5}
    found = demo_workspace.predict("concrete", [MIX, shares, MIX | {"water_binder_ratio": 0.3}])
    assert found["adjusted"][0] == ""
    assert "cement_pct 80 was taken as 61.54" in found["adjusted"][1]
    assert "water_binder_ratio 0.3 was taken as" in found["adjusted"][2]
    assert "row 2 disagree" in " ".join(found.attrs["notes"])
    assert "adjusted" not in demo_workspace.predict("concrete", MIX)


def test_the_total_of_an_analysis_does_not_move_its_prediction(demo_workspace):
    oxides = draw_records("basalt_fibre").head(1).filter(like="_wt_pct")
    found = demo_workspace.predict("basalt_fibre", pd.concat([oxides, 0.98 * oxides]))
    whole, short = found.filter(like="predicted_").to_numpy()
    assert short == pytest.approx(whole, rel=1e-6)


def test_edited_factors_change_the_cost_without_a_run(demo_copy):
    before = demo_copy.predict("concrete", MIX).iloc[0]
    factors = pd.read_csv(demo_copy.folder.factors, comment="#")
    factors.assign(price=factors["price"] * 2).to_csv(demo_copy.folder.factors, index=False)
    after = demo_copy.predict("concrete", MIX).iloc[0]
    assert after["cost_per_m3"] == pytest.approx(2 * before["cost_per_m3"])
    assert after[f"predicted_{STRENGTH}"] == before[f"predicted_{STRENGTH}"]


def test_the_curve_and_the_explanation_agree_with_predict(demo_workspace):
    predicted = demo_workspace.predict("concrete", MIX)[f"predicted_{STRENGTH}"][0]
    curve = demo_workspace.age_curve("concrete", MIX).set_index("age_days")
    assert curve[f"predicted_{STRENGTH}"][28] == pytest.approx(predicted)
    assert (curve.filter(like=STRENGTH).diff().iloc[1:] >= -1e-9).all(axis=None)
    shares = demo_workspace.explain("concrete", MIX)
    assert shares["base"][0] + shares["shap"].sum() == pytest.approx(predicted)


def test_nearest_mixes_come_with_citations(demo_workspace):
    found = demo_workspace.nearest("concrete", [MIX, MIX], count=3)
    assert found["row"].tolist() == [1, 1, 1, 2, 2, 2]
    assert found["citation"].notna().all()


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda w: w.predict("concrete", MIX, level=90), "between 0 and 1"),
        (lambda w: w.predict("concrete", MIX | {"water_kg_m3": -5}), "water"),
        (lambda w: w.predict("concrete", "no such file.csv"), "no such file.csv"),
        (lambda w: w.model("concrete", "strength"), "no field"),
        (lambda w: w.age_curve("concrete", MIX, "slump_mm"), "no age"),
        (lambda w: w.age_curve("concrete", [MIX, MIX]), "one mix"),
    ],
)
def test_mistakes_get_one_clear_message(demo_workspace, ask, message):
    with pytest.raises(PozzolanError, match=message):
        ask(demo_workspace)


def test_the_commands(demo_workspace, tmp_path):
    file = tmp_path / "mixes.csv"
    pd.DataFrame([MIX] * 5).to_csv(file, index=False)

    def run(*arguments):
        command = [sys.executable, "-m", "pozzolan", *arguments, "-w", demo_workspace.path]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=True)

    predicted = run("predict", "concrete", file, "--format", "csv")
    assert len(pd.read_csv(io.StringIO(predicted.stdout))[f"predicted_{STRENGTH}"]) == 5
    assert "SIMULATED" in predicted.stderr
    explained = run("explain", "concrete")
    assert "water_binder_ratio" in explained.stdout
    assert "simulated results" in explained.stderr
