"""Every point of a design space is a recipe that adds up."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from ml.design.blend import make_blender
from ml.design.dosing import UsualDose
from ml.design.request import make_request
from ml.design.space import build_space
from ml.design.variables import Variable
from pozzolan import PozzolanError
from schemas.families import FAMILIES

CONCRETES = ["concrete", "lc3", "geopolymer"]


def recipes_of(dataset, seed=0, **options):
    space = build_space(dataset, make_request(dataset.family, **options))
    # Clipping gives the corners too, which is where a search goes.
    return space, space.recipes(np.random.default_rng(seed).uniform(-0.3, 1.3, (200, space.size)))


@pytest.mark.parametrize("seed", range(25))
def test_blends_total_100_within_bounds_and_without_traces(seed):
    random = np.random.default_rng(seed)
    main = Variable("main", random.choice([0, 20, 33.3]), 100, 0.5, least=10)
    others = [Variable(f"p{i}", 0, random.uniform(12, 70), 0.5, random.choice([3, 10])) for i in range(5)]
    parts = [main, *others]
    shares = make_blender(parts, 3, None).shares(random.uniform(-0.5, 1.2, (300, 6)).clip(0, 1), {})
    assert np.allclose(shares.sum(axis=1), 100)
    assert (shares > 0).sum(axis=1).max() == 3
    for part in parts:
        share = shares[part.field]
        assert share.between(part.low - 1e-9, part.high + 1e-9).all()
        assert not share.between(1e-9, min(part.least, part.low or 100) - 1e-9).any()


def test_binders_never_tested_together_are_not_combined():
    parts = [Variable("a", 20, 100, 0.5), Variable("b", 0, 50, 0.5), Variable("c", 0, 50, 0.5)]
    tested = pd.DataFrame({"a": [70, 60], "b": [30, 0], "c": [0, 40]})
    shares = make_blender(parts, 3, tested).shares(np.random.default_rng(0).random((100, 3)), {})
    assert not ((shares["b"] > 0) & (shares["c"] > 0)).any()
    assert shares["b"].max() > 0 and shares["c"].max() > 0


@pytest.mark.parametrize("with_data", [True, False])
@pytest.mark.parametrize("family", FAMILIES)
def test_recipes_close_and_keep_their_ranges(inputs, family, with_data):
    dataset = inputs(family)[0]
    space, recipes = recipes_of(dataset if with_data else replace(dataset, rows=pd.DataFrame()))
    assert np.allclose(recipes[space.blender.fields].sum(axis=1), 100)
    for variable in space.searched:
        assert recipes[variable.field].between(variable.low - 1e-6, variable.high + 1e-6).all()
    if family in CONCRETES:
        assert np.allclose(recipes["yield_m3"], 1) and (recipes["air_pct"] == 2).all()


def test_volumes_close_by_an_independent_sum(inputs, demo_workspace):
    densities = pd.read_csv(demo_workspace.folder.factors, index_col="material")["density_g_cm3"]
    space, recipes = recipes_of(inputs("concrete")[0])
    amounts = [name for name in space.recipe_fields if name.endswith("_kg_m3")]
    litres = sum(recipes[name] / densities[name.removesuffix("_kg_m3")] for name in amounts)
    assert np.allclose(litres + 10 * recipes["air_pct"], 1000)


def test_activator_water_and_solids_make_up_the_solutions(inputs):
    _, mixes = recipes_of(inputs("geopolymer")[0])
    solutions = mixes["silicate_solution_kg_m3"] + mixes["naoh_solution_kg_m3"]
    assert np.allclose(mixes["activator_water_kg_m3"] + mixes["activator_solids_kg_m3"], solutions)
    assert np.allclose(mixes["water_kg_m3"], mixes["activator_water_kg_m3"] + mixes["added_water_kg_m3"])


@pytest.mark.parametrize(
    ("family", "fixed"),
    [
        ("concrete", {"cement_kg_m3": 240, "water_kg_m3": 165, "coarse_aggregate_kg_m3": 1000}),
        ("concrete", {"slag_pct": 33.3, "binder_kg_m3": 350, "sand_binder_ratio": 2.2}),
        ("lc3", {"mix_type": "mortar", "sand_binder_ratio": 3, "water_binder_ratio": 0.5}),
        ("geopolymer", {"naoh_solution_kg_m3": 50, "naoh_molarity_mol_l": 8, "age_days": 7}),
    ],
)
def test_fixed_values_are_built_into_every_recipe(inputs, family, fixed):
    _, recipes = recipes_of(inputs(family)[0], fix=fixed)
    assert np.allclose(recipes["yield_m3"], 1)
    for name, value in fixed.items():
        assert list(recipes[name]) == pytest.approx([value] * len(recipes))


def test_no_oven_and_28_days_unless_asked(inputs):
    dataset = inputs("geopolymer")[0]
    _, usual = recipes_of(dataset)
    assert usual["initial_curing_temperature_c"].max() <= 35 and set(usual["age_days"]) == {28}
    _, heated = recipes_of(dataset, preset="heat-cured")
    assert heated["initial_curing_temperature_c"].agg(["min", "max"]).tolist() == [40, 90]


def test_data_that_is_all_oven_cured_says_so(inputs):
    dataset = inputs("geopolymer")[0]
    space, recipes = recipes_of(replace(dataset, rows=dataset.rows.query("initial_curing_days > 0")))
    assert recipes["initial_curing_temperature_c"].min() >= 40
    assert any("Not kept" in said and "oven" in said for said in space.assumptions)


def test_data_unlike_usual_practice_sets_its_own_ranges_and_rules(inputs):
    dataset = inputs("concrete")[0]
    dry = dataset.rows.assign(water_kg_m3=dataset.rows["water_kg_m3"] / 2)
    dry = dry.assign(water_binder_ratio=dry["water_binder_ratio"] / 3)
    space, recipes = recipes_of(replace(dataset, rows=dry))
    assert recipes["water_binder_ratio"].max() < 0.25
    assert any(said.startswith("Not kept") and "Water ≥ 140" in said for said in space.assumptions)


def test_drier_mixes_need_more_superplasticizer(inputs):
    dataset = inputs("lc3")[0]
    space, recipes = recipes_of(dataset, fix={"binder_kg_m3": 450, "calcined_clay_pct": 35})
    (rule,) = (rule for rule in space.practice if isinstance(rule, UsualDose))
    dry, wet = (recipes.assign(water_kg_m3=water, superplasticizer_pct=0.4) for water in (145, 215))
    assert (rule.shortfall(dry) > 0).all() and (rule.shortfall(wet) == 0).all()
    assert not any(isinstance(r, UsualDose) for r in recipes_of(dataset, require="slump_mm>=20")[0].practice)


def test_binder_chemistry_follows_the_blend_and_the_users_ash(inputs):
    _, recipes = recipes_of(inputs("geopolymer")[0], fix={"fly_ash.cao_wt_pct": 20})
    expected = 0.2 * recipes["fly_ash_pct"] + 0.4 * recipes["slag_pct"]  # the simulated slag has 40% CaO
    assert np.allclose(recipes["binder_cao_wt_pct"], expected, atol=0.2)


def test_a_labs_own_specimen_is_not_replaced_by_other_peoples(inputs):
    dataset, lab = inputs("concrete")[0], "simulated lab A"
    rows = dataset.rows.copy()
    rows.loc[rows["study"] == lab, ["specimen_shape", "specimen_size_mm"]] = np.nan
    space, recipes = recipes_of(replace(dataset, rows=rows), lab=lab)
    assert recipes["specimen_shape"].isna().all() and "specimen_shape" in space.held.unreported


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"fix": "mix_type=paste"}, "No paste has been tested.*suggest --explore"),
        ({"fix": "metakaolin_pct=10"}, "No tested mix of this type has metakaolin.*suggest --explore"),
        ({"fix": ["cement_pct=70", "slag_pct=50"]}, "cannot total 100%"),
        ({"exclude": ["cement", "slag", "fly_ash"]}, "cannot total 100%"),
    ],
)
def test_spaces_that_cannot_be_are_refused(inputs, options, named):
    with pytest.raises(PozzolanError, match=named):
        recipes_of(inputs("concrete")[0], **options)
