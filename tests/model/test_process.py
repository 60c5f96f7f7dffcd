from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from ml.model.kernel import DETAIL, OWN, TREND
from ml.model.likelihood import LEAST_NOISE, learn, negative_log_likelihood
from ml.model.points import Points
from ml.model.process import Process


@pytest.fixture(scope="module")
def fitted():
    random = np.random.default_rng(0)
    batch = np.repeat(np.arange(50), 3)
    points = Points(random.normal(size=(50, 3))[batch], np.log(np.tile([1, 7, 28], 50)), batch // 13, batch)
    values = np.exp(0.3 * np.sin(points.x[:, 0]) + 0.2 * points.clock + random.normal(0, 0.05, 150))
    return points, values, *learn(points, values, rows=150, steps=3)


def full_covariance(kernel, points):
    return kernel.covariance(points, points) + np.diag(kernel.noise[points.study])


def test_the_loss_is_the_density_under_the_covariance_used_to_predict(fitted):
    points, values, kernel, warp = fitted
    density = multivariate_normal(cov=full_covariance(kernel, points)).logpdf(warp.to_latent(values))
    jacobian = (warp.power - 1) * np.log(warp.relative(values)).sum()
    loss, _ = negative_log_likelihood(kernel, warp, points, values)
    assert loss == pytest.approx(-density - jacobian - 75 * np.log(2 * np.pi), abs=1e-4)


def test_gradients_match_finite_differences(fitted):
    points, values, kernel, warp = fitted
    loss, gradient = negative_log_likelihood(kernel, warp, points, values)
    step = 1e-6

    def slope(kernel, warp):
        return pytest.approx(
            (negative_log_likelihood(kernel, warp, points, values)[0] - loss) / step, abs=0.02
        )

    for name in ("relevance", "slopes", "amplitude", "roughness", "pace"):
        for index, nudge in enumerate(np.exp(step * np.eye(len(gradient[name])))):
            assert gradient[name][index] == slope(
                replace(kernel, **{name: getattr(kernel, name) * nudge}), warp
            )
    for index, nudge in enumerate(step * np.eye(3)):
        assert gradient["bend"][index] == slope(replace(kernel, bend=kernel.bend + nudge), warp)
    odder = kernel.oddness * np.exp(step * np.eye(5)[1])
    assert gradient["oddness"][1] == slope(replace(kernel, oddness=odder), warp)
    noisier = (kernel.noise - LEAST_NOISE) * np.exp(2 * step) + LEAST_NOISE
    assert gradient["noise"][0] == slope(replace(kernel, noise=noisier), warp)
    assert gradient["power"][0] == slope(kernel, replace(warp, power=warp.power + step))


def test_mean_and_variance_match_the_textbook_formulas(fitted):
    points, values, kernel, warp = fitted
    process = Process.condition(kernel, points, warp.to_latent(values))
    asked = Points(points.x[:9] * 0.5, np.linspace(0, 3, 9), np.arange(9) % 5 - 1, np.full(9, -1))
    cross = kernel.covariance(asked, points)
    solved = np.linalg.solve(full_covariance(kernel, points), cross.T).T
    curves = process.curves(asked, DETAIL + TREND + OWN)
    assert (curves * kernel.age_basis(asked.clock)).sum(axis=1) == pytest.approx(
        solved @ process.latent, abs=1e-4
    )
    signal, scatter = process.variances(asked)
    expected = np.diag(full_covariance(kernel, asked) - solved @ cross.T)
    assert signal + scatter == pytest.approx(expected, rel=1e-3)


def test_adding_results_equals_conditioning_on_all_at_once(fitted):
    points, values, kernel, warp = fitted
    latent, first, rest = warp.to_latent(values), slice(140), slice(140, None)
    grown = Process.condition(kernel, points.take(first), latent[first]).given(
        points.take(rest), latent[rest]
    )
    assert grown.weights == pytest.approx(np.linalg.solve(full_covariance(kernel, grown.points), latent))


def test_thinning_keeps_a_small_study_whole():
    study = np.repeat([0, 1, 2], [500, 5, 500])
    points = Points(np.zeros((1005, 1)), np.zeros(1005), study, np.arange(1005))
    assert sorted(np.bincount(study[points.balanced_sample(105, seed=0)])) == [5, 50, 50]
