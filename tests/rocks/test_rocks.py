import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog

from ml.rocks import screening
from schemas.errors import PozzolanError
from tests.manual import follow

OXIDES = [
    f"{oxide}_wt_pct" for oxide in ("sio2", "al2o3", "tio2", "fe2o3", "feo", "cao", "mgo", "na2o", "k2o")
]
MODULUS, LAB = "elastic_modulus_gpa", "simulated lab A"

# Invented analyses.
ROCKS = pd.DataFrame(
    [
        ("komatiite", 45, 6, 0.5, 3, 9, 7, 29, 0.4, 0.1, 0, 8),
        ("andesitic basalt", 54, 17, 1.5, 5, 4, 8, 6, 3, 1.5, 0, 60),
        ("traces only", None, None, 1.2, None, None, None, None, None, 0.4, None, 1),
        ("granite", 72, 15, 0.3, 1, 1.2, 1.5, 0.5, 4, 4.5, 0, 10),
        ("limestone", 0, 0, 0, 0, 0, 56, 0, 0, 0, 44, 12),
    ],
    columns=["mix", *OXIDES, "loi_wt_pct", "price_per_t"],
).astype(dict.fromkeys(OXIDES, float))


def test_screening_ranks_every_row_and_says_what_fails(demo_workspace):
    ranked = demo_workspace.screen(ROCKS).set_index("rock")
    assert ranked.index[[0, -1]].tolist() == ["andesitic basalt", "traces only"]
    assert ranked["in_window"].sum() == 1
    best = ranked.iloc[0]
    assert best["acidity_modulus"] == pytest.approx(71 / 14)
    assert best[f"lower_{MODULUS}"] < best[f"predicted_{MODULUS}"] < best[f"upper_{MODULUS}"]
    assert (best["in_domain"], best["form"], best["learned_from"]) == (True, "fibre", "simulated data")
    assert "mgo_wt_pct" in ranked.at["komatiite", "fails"]
    assert not ranked.at["komatiite", "in_domain"]
    assert ranked.loc["traces only", ["rank", "acidity_modulus", f"predicted_{MODULUS}"]].isna().all()


def test_a_long_table_is_screened_in_parts_to_the_same_end(demo_workspace, monkeypatch):
    rocks = ROCKS.iloc[[2, 2, 0, 1, 3]]  # the first part has no whole analysis
    at_once = demo_workspace.screen(rocks, f"{MODULUS}>=70")
    monkeypatch.setattr(screening, "PART_ROWS", 2)
    pd.testing.assert_frame_equal(demo_workspace.screen(rocks, f"{MODULUS}>=70"), at_once)
    with pytest.raises(PozzolanError, match="No analysis totals"):
        demo_workspace.screen(rocks.head(2))


def test_predictions_are_labelled_with_the_form_that_the_model_has_seen(demo_workspace):
    assert set(demo_workspace.screen(ROCKS.assign(form="bulk glass"))["form"].dropna()) == {"fibre"}


def test_a_wet_rock_is_judged_as_its_melt(demo_workspace):
    dry = ROCKS.iloc[[1]]
    wet = dry.assign(**(dry[OXIDES] * 0.93), loi_wt_pct=7.0)
    predicted = demo_workspace.screen(pd.concat([dry, wet]))[f"predicted_{MODULUS}"]
    assert predicted[0] == pytest.approx(predicted[1])


def test_limits_are_judged_at_the_confidence_asked(demo_workspace):
    middle = demo_workspace.screen(ROCKS, lab=LAB).at[0, f"predicted_{MODULUS}"]
    for limit, meets in ((middle - 1, False), (middle - 20, True)):
        assert demo_workspace.screen(ROCKS, f"{MODULUS}>={limit}", lab=LAB).at[0, "meets_limits"] == meets


def test_limits_that_fail_only_together_are_named(demo_workspace):
    best = demo_workspace.screen(ROCKS, lab=LAB).iloc[0]
    inside = f"{MODULUS}={best[f'lower_{MODULUS}']}..{best[f'upper_{MODULUS}']}"  # 95% on each side
    best = demo_workspace.screen(ROCKS, inside, lab=LAB, confidence=0.93).iloc[0]
    assert not best["meets_limits"] and best["fails"] == "all limits together"


def test_the_blend_costs_what_an_exact_linear_program_finds(demo_workspace):
    # With the viscosity modulus out of the way, every limit is linear in the tonnes of rock.
    blend = demo_workspace.blend(ROCKS, require=["viscosity_modulus=0..99", "acidity_modulus>=4"])
    rocks = ROCKS.dropna()
    si, al, _, _, _, ca, mg, na, _ = oxides = rocks[OXIDES].to_numpy().T / 100
    ranges = [
        (si, 0.4501, 0.63),
        (al, 0.087, 0.2513),
        (ca, 0.032, 0.1141),
        (mg, 0.031, 0.15),
        (na, 0.002, 0.06),
    ]
    exact = linprog(
        rocks["price_per_t"],
        A_ub=[
            4 * (ca + mg) - si - al,
            si + al - 8.56 * (ca + mg),
            *(s * o for o, _, _ in ranges for s in (-1, 1)),
        ],
        b_ub=[0, 0, *(end for _, low, high in ranges for end in (-low, high))],
        A_eq=[oxides.sum(axis=0)],
        b_eq=[1],
    )
    assert exact.fun - 1e-6 <= blend.melt["cost_per_t_melt"].item() <= exact.fun * 1.002
    assert blend.batch["share_pct"].sum() == pytest.approx(100)
    assert any("traces only" in note for note in blend.notes)


def test_the_blend_as_weighed_is_drawable_and_meets_a_limit_on_a_prediction(demo_workspace):
    free = demo_workspace.blend(ROCKS, lab=LAB).melt
    limit = f"{MODULUS}>={free[f'lower_{MODULUS}'].item() + 3:.0f}"
    blend = demo_workspace.blend(ROCKS, limit, ["Al2O3"], lab=LAB)
    stock = pd.concat([ROCKS, pd.DataFrame([{"mix": "al2o3", "al2o3_wt_pct": 100}])]).set_index("mix")
    melt = (
        blend.batch["kg_per_t_melt"].to_numpy()
        @ stock.loc[blend.batch["ingredient"], OXIDES].fillna(0)
        / 1000
    )
    assert melt.sum() == pytest.approx(100, abs=0.05)
    assert np.allclose(melt, blend.melt[OXIDES].iloc[0], atol=0.02)
    again = demo_workspace.screen(melt.to_frame().T, limit, lab=LAB).iloc[0]
    assert again["in_window"] and again["meets_limits"] and again["in_domain"]
    assert blend.melt["cost_per_t_melt"].item() > free["cost_per_t_melt"].item()


@pytest.mark.parametrize(
    ("rocks", "options", "named"),
    [
        (ROCKS.drop(columns="price_per_t"), {}, "no price for 'komatiite'"),
        (ROCKS, {"additives": ["cheese"]}, "'cheese' is not an oxide"),
        (ROCKS.iloc[[3]], {}, "sio2_wt_pct<=63"),
        (ROCKS.iloc[[2]], {}, "whole analysis"),
        (ROCKS, {"fix": {"sio2_wt_pct": 50}}, "The rocks decide"),
        (ROCKS, {"family": "concrete"}, "not melted from rock"),
    ],
)
def test_an_impossible_blend_names_its_cause(demo_workspace, rocks, options, named):
    with pytest.raises(PozzolanError, match=named):
        demo_workspace.blend(rocks, **options)


def test_the_commands_of_the_manual(demo_copy, monkeypatch):
    monkeypatch.chdir(demo_copy.path)
    ROCKS.to_csv("rocks.csv", index=False)
    suggested, screened, blended = follow("docs/next-experiments.md")
    assert "Compressive strength (MPa), predicted" in suggested
    assert len(pd.read_csv("experiments/concrete_round_1.csv")) == 6
    assert "andesitic basalt" in screened.splitlines()[1] and "cost_per_t_melt" in blended


def test_a_georoc_download_is_screened_as_it_comes(demo_workspace, public_data):
    ranked = demo_workspace.screen(public_data / "basalt" / "georoc_zimbabwe_craton.csv")
    assert ranked["rank"].count() > 250
    inside = ranked[ranked["in_window"].fillna(False)]
    assert inside["rank"].tolist() == list(range(1, len(inside) + 1))
    assert 30 < len(inside) < 150
    assert inside["acidity_modulus"].between(2.15, 8.56).all()
