import numpy as np
import pytest

from ml.explain.shapley import shapley_values
from ml.metrics import scores
from ml.papers.parts import storage
from ml.papers.parts.catalogue import IMPUTERS, LEARNERS
from ml.papers.parts.preparation import Recipe
from ml.papers.protocol import Search
from ml.papers.search import first_guess, joint_space, quietly
from schemas.errors import PozzolanError

FEATURES = ["water_binder_ratio", "binder_kg_m3", "age_days", "specimen_shape"]
CASES = [("simple", learner) for learner in LEARNERS] + [
    (name, "xgboost") for name in IMPUTERS if name != "simple"
]


@pytest.mark.parametrize(("imputer", "learner"), CASES)
def test_every_learner_fits_predicts_saves_loads_and_explains(imputer, learner, made_up, tmp_path):
    if not LEARNERS[learner].installed:
        pytest.skip(f"{learner} is an optional extra")
    rows = made_up(mixes=70).rows
    x, y = rows[FEATURES], rows["compressive_strength_mpa"].to_numpy()
    recipe = Recipe(imputer, learner, "min-max" if "boost" in learner else "z-score")
    params = first_guess(joint_space(recipe, Search()))
    if "learner__n_estimators" in params or "forest" in learner or "trees" in learner:
        params["learner__n_estimators"] = 40
    with quietly():
        model = recipe.pipeline(params).fit(x[:100], y[:100])
    predicted = model.predict(x[100:])
    assert scores(y[100:], predicted)["r2"] > 0.6  # so it is in MPa, not on the learner's scale

    storage.save(model, tmp_path / "model.skops")
    loaded = storage.load(tmp_path / "model.skops")
    np.testing.assert_array_equal(loaded.predict(x[100:]), predicted)

    explained = shapley_values(loaded.predict, x[100:108], x[:12])
    np.testing.assert_allclose(explained.base + explained.values.sum(axis=1), predicted[:8], atol=1e-3)
    assert explained.values.abs().mean().idxmax() == "water_binder_ratio"


def test_a_damaged_file_is_one_clear_error(tmp_path):
    (tmp_path / "model.skops").write_bytes(b"not an archive")
    with pytest.raises(PozzolanError, match="Run the protocol again"):
        storage.load(tmp_path / "model.skops")
