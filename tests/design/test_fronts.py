from copy import copy
from dataclasses import replace

import duckdb
import numpy as np
import pandas as pd
import pytest

from ingest.simulated import LABS, true_mean
from ml.design import stage
from ml.design.picks import named_points
from ml.design.wording import cautions
from ml.plots.design import plots
from pozzolan import PozzolanError
from warehouse import results

STRENGTH, LAB = "compressive_strength_mpa", "simulated lab A"
PREDICTED = f"predicted_{STRENGTH}"


def test_the_front_keeps_its_limits_and_is_not_dominated(concrete):
    front = concrete.front
    assert (front["probability"] >= 0.9).all() and front["in_domain"].all()
    assert (front["water_binder_ratio"] <= 0.45 + 1e-9).all()
    assert (front[f"{PREDICTED}_at_1d"] > 8).all()
    assert front["cost_per_m3"].is_monotonic_increasing and front["co2_kg_m3"].is_monotonic_decreasing
    assert concrete.mix("cheapest")["design"] == 1 and concrete.mix("lowest-carbon")["design"] == len(front)


def test_designs_really_pass_and_can_be_cast(concrete):
    assured = true_mean("concrete", STRENGTH, concrete.front, LAB) * (1 - LABS[LAB].scatter)
    assert (assured >= 35).mean() >= 0.8
    assert true_mean("concrete", "slump_mm", concrete.front, LAB).min() >= 30


@pytest.mark.parametrize(
    ("family", "seed", "limits", "bounds"),
    [
        ("concrete", 1, [f"{STRENGTH}>=30"], {"slag_pct": (15, 40), "binder_kg_m3": (320, None)}),
        ("lc3", 2, [f"{STRENGTH}>=30"], {"limestone_pct": (0, 10), "water_kg_m3": (160, 190)}),
        ("geopolymer", 3, [f"{STRENGTH}>=22"], {"naoh_molarity_mol_l": (8, 12)}),
        ("basalt_fibre", 4, [], {"al2o3_wt_pct": (14, 18)}),
    ],
)
def test_every_mix_closes_keeps_its_bounds_and_predicts_the_same(
    quick_design, demo_workspace, family, seed, limits, bounds
):
    made = quick_design(family, *limits, bounds=bounds, seed=seed)
    written = made.front[[*made.recipe_columns, "study"]]
    features = made.judge.space.featurise(written)
    assert np.allclose(features[made.judge.space.blender.fields].sum(axis=1), 100)
    assert np.allclose(features.get("yield_m3", 1), 1)
    for name, (low, high) in bounds.items():
        assert features[name].between(low - 1e-6, (high or np.inf) + 1e-6).all()
    for given in (written, made.front):
        again = demo_workspace.predict(family, given)
        shared = [
            c for c in made.front if c.startswith(("predicted_", "lower_", "upper_", "cost_per", "co2"))
        ]
        pd.testing.assert_frame_equal(again[shared], made.front[shared], rtol=1e-6)
        assert again["in_domain"].all()


def test_the_seed_alone_decides_the_front(quick_design):
    one, same, other = (quick_design("basalt_fibre", seed=seed).front for seed in (5, 5, 6))
    pd.testing.assert_frame_equal(one, same)
    assert not one.equals(other)


def test_the_mean_only_rule_has_no_margin(quick_design):
    only_water = {"cement_pct": 100, "binder_kg_m3": 350, "superplasticizer_pct": 0.6}
    asked = {"lab": LAB, "fix": only_water, "objectives": "max:water_binder_ratio"}
    made, safe = (quick_design("concrete", f"{STRENGTH}>=42", confidence=c, **asked) for c in (None, 0.9))
    assert len(made.front) == 1 and made.mix()[PREDICTED] == pytest.approx(42.5, abs=0.5)
    assert made.mix()["probability"] < 0.6 and safe.mix()[PREDICTED] > 44
    assert any("mean only" in said for said in made.assumptions)


@pytest.mark.parametrize(("shape", "size", "needed"), [("cylinder", 150, 30), ("cube", 100, 37 / 0.95)])
def test_a_class_holds_at_95_percent_on_the_specimen_in_use(quick_design, shape, size, needed):
    made = quick_design("concrete", "C30/37", fix={"specimen_shape": shape, "specimen_size_mm": size})
    assert made.judge.on_targets[0].low == pytest.approx(needed, abs=0.05)
    assert (made.front["probability"] >= 0.95).all()


def test_savings_are_against_measured_mixes_that_passed(concrete):
    passed = concrete.measured[concrete.measured["meets_limits"]]
    assert set(passed["study"]) == {LAB} and passed[f"measured_{STRENGTH}"].min() >= 35
    assert passed[f"measured_{STRENGTH}_at_1d"].min() >= 8
    pick, portland = (
        concrete.mix("lowest-carbon"),
        concrete.baselines.set_index("baseline").loc["plain Portland"],
    )
    saved = 100 * (1 - pick["co2_kg_m3"] / np.array([passed["co2_kg_m3"].min(), portland["co2_kg_m3"]]))
    assert list(pick[["carbon_saving_vs_measured_pct", "carbon_saving_vs_portland_pct"]]) == pytest.approx(
        saved
    )
    assert saved[1] > 10
    assert concrete.summary().iloc[:, 0].str.contains(r"on lowest tested.*chance is \d+%").any()


def test_a_form_starts_from_a_limit_that_the_run_met(demo_workspace):
    choices = demo_workspace.design_choices("concrete")
    assert choices["labs"] == list(LABS) and choices["limit"].startswith(f"{STRENGTH}>=")
    assert demo_workspace.design_choices("basalt_fibre")["limit"] is None


def test_a_form_has_no_limit_until_something_is_designed(demo_copy):
    with duckdb.connect(demo_copy.folder.published) as db:
        db.execute("drop table designs")
        results.prepare(db)
    assert demo_copy.design_choices("concrete")["limit"] is None


def test_a_model_that_fails_in_new_labs_is_a_caution_only_there(concrete):
    def said(lab):
        judge = copy(concrete.judge)
        judge.space = replace(judge.space, lab=lab)
        judge.models = {
            target: replace(model, card=model.card | {"better_than_mean_on_new_study": False})
            for target, model in judge.models.items()
        }
        return " ".join(cautions(judge, concrete.front))

    assert "For a new lab" in said(None) and "For a new lab" not in said(LAB)


def test_picks_of_a_known_front():
    front = np.array([[0, 10], [1, 4], [3, 3], [10, 0]], dtype=float)
    assert named_points(front, ["a", "b"]) == {"a": 0, "b": 3, "nearest-utopia": 1, "knee": 1}
    front[1] = [0.5, 5]
    assert named_points(front, ["a", "b"]) == {"a": 0, "b": 3, "nearest-utopia": 2, "knee": 1}


def test_without_aggregates_the_binder_is_designed_at_a_held_water_ratio(quick_design, demo_workspace):
    def binder_only(rows):
        return rows.assign(**{name: np.nan for name in rows if name.endswith("_m3")})

    made = quick_design("lc3", f"{STRENGTH}>=25", rows=binder_only)
    assert made.objectives == ["cost_per_t_binder", "co2_kg_t_binder"]
    assert made.front["water_binder_ratio"].nunique() == 1 and "cement_kg_m3" not in made.front
    assert any("per tonne of binder" in said for said in made.assumptions)
    weighed = demo_workspace.batch_sheet(made, mass="2kg")["Batch sheet"].set_index("item")["amount"]
    assert weighed["Calcined clay"] == pytest.approx(made.mix()["calcined_clay_pct"] / 50, rel=0.01)
    assert weighed["Water"] == pytest.approx(2 * made.mix()["water_binder_ratio"], rel=0.01)


def test_the_papers_preset_keeps_its_equations(quick_design, demo_workspace):
    problems = demo_workspace.preset_problems("lc3", "paper")
    assert [text.rpartition("=")[2] for text in problems] == ["30", "40", "50", "60"]
    front = quick_design("lc3", problems[0], preset="paper").front
    assert (front["water_binder_ratio"] <= 0.6 + 1e-9).all() and (front["sand_binder_ratio"] <= 3.33).all()
    assert (front["clay_sio2_wt_pct"] + front["clay_al2o3_wt_pct"] <= 100).all()


def test_an_impossible_request_says_what_binds_and_what_is_reachable(quick_design):
    with pytest.raises(PozzolanError, match=rf"{STRENGTH}>=150 binds.* [3-9]\d(\.\d)? MPa is reachable"):
        quick_design("concrete", f"{STRENGTH}>=150")
    with pytest.raises(PozzolanError, match=r"co2_kg_m3<=30 binds.*nearest found is [\d.]+ kg/m³"):
        quick_design("concrete", f"{STRENGTH}>=30", "co2_kg_m3<=30")
    with pytest.raises(PozzolanError, match="age_days is 900"):
        quick_design("concrete", f"{STRENGTH}>=30", fix="age_days=900")
    with pytest.raises(PozzolanError, match="Say what the mix must reach"):
        quick_design("concrete")


def test_a_model_that_is_no_better_than_the_mean_is_a_caution(quick_design, inputs, monkeypatch):
    monkeypatch.setitem(inputs("basalt_fibre")[1]["elastic_modulus_gpa"].card, "better_than_mean", False)
    made = quick_design("basalt_fibre")
    assert any("Do not rely" in said and said in made.assumptions for said in made.cautions)


def test_a_lab_with_no_results_is_refused(quick_design):
    with pytest.raises(PozzolanError, match=r"simulated lab [A-F]"):
        quick_design("concrete", f"{STRENGTH}>=30", lab="simulated lab Z")


def test_a_run_falls_back_to_a_grade_within_reach(inputs, monkeypatch):
    monkeypatch.setattr(stage, "default_limits", lambda *_: [f"{STRENGTH}>=150", f"{STRENGTH}>=200"])
    dataset, models, footprint_sql = inputs("geopolymer")
    results = stage.default_designs(models, dataset, footprint_sql, "quick", 0)
    (note,), (problem,) = results.notes, results.tables["designs"]["problem"].unique()
    assert ">=150 binds" in note and 20 <= float(problem.rpartition("=")[2]) < 80


def test_factors_take_effect_without_a_run_and_a_missing_one_is_named(demo_copy):
    factors = pd.read_csv(demo_copy.folder.factors, index_col="material")
    factors.loc["slag", "price"] = None
    factors.to_csv(demo_copy.folder.factors)
    asked = {"require": f"{STRENGTH}>=35", "objectives": "cost", "fix": "binder_kg_m3=400"}
    with pytest.raises(PozzolanError, match="lacks slag price"):
        demo_copy.design("concrete", **asked)
    asked["exclude"] = ["fly_ash", "silica_fume", "limestone"]
    free, dear = (demo_copy.design("concrete", **asked, prices={"slag": p}).mix() for p in (0, 5))
    assert free["slag_pct"] > 30 and dear["slag_pct"] == 0


@pytest.mark.parametrize("family", ["concrete", "lc3", "geopolymer", "basalt_fibre"])
def test_a_run_stores_and_plots_a_front_for_every_family(demo_workspace, family):
    declared = demo_workspace.folder.family(family)
    tables = demo_workspace.results(family, declared.targets[0])
    assert tables["designs"]["simulated"].all() and tables["designs"]["pick"].str.contains("knee").any()
    assert tables["design_assumptions"]["assumption"].str.startswith("SIMULATED").any()
    (plot,) = plots(tables, declared, declared.targets[0])
    assert b"Measured" in plot.render("svg")
    assert plots(tables, declared, declared.targets[1]) == []
