from dataclasses import replace

import pytest

from ml.design import portland
from ml.design.designer import design
from ml.design.request import make_request
from ml.design.search import Budget

SMALL = Budget(population=16, offspring=96, generations=4)


@pytest.fixture(scope="session")
def inputs(demo_workspace):
    """A family's dataset, models and footprint SQL, from the demo."""

    def of(family):
        dataset, footprint_sql = demo_workspace._design_inputs(family)
        return dataset, demo_workspace.models(family), footprint_sql

    return of


@pytest.fixture(scope="session")
def quick_design(inputs):
    """`design` on a small budget. `rows` changes the data that it starts from."""

    def run(family, *require, seed=0, rows=None, **options):
        dataset, models, footprint_sql = inputs(family)
        if rows:
            dataset = replace(dataset, rows=rows(dataset.rows))
        request = make_request(dataset.family, require, **options)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(portland, "BUDGET", Budget(16, 64, 1))
            return design(dataset, models, footprint_sql, request, seed, SMALL)

    return run


@pytest.fixture(scope="session")
def concrete(demo_workspace):
    """A whole design, through the public API."""
    limits = ["compressive_strength_mpa>=35", "compressive_strength_mpa@1>=8", "water_binder_ratio<=0.45"]
    return demo_workspace.design("concrete", limits, lab="simulated lab A")
