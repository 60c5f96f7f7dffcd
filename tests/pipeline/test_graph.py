import dagster as dg
import pytest

from dagster_project import graph
from dagster_project.definitions import definitions
from dagster_project.inputs import Built, family_fingerprints, note_built
from dagster_project.resources import Build, RunSettings
from dagster_project.stages import open_stage
from ml.plots import model
from pozzolan.api.running import write_report
from tests.pipeline.lab import change_concrete


@pytest.fixture(scope="module")
def defs(built_lab):
    return definitions(built_lab.folder, write_report)


def test_one_described_graph_runs_from_sheets_through_dbt_to_the_report(defs, built_lab):
    dg.Definitions.validate_loadable(defs)
    assets = defs.resolve_asset_graph()
    assert all(spec.description and spec.group_name != "default" for spec in defs.resolve_all_asset_specs())
    assert dg.AssetSelection.assets(graph.REPORT).upstream().resolve(assets) == assets.get_all_asset_keys()
    for family in built_lab.folder.families:
        upstream = dg.AssetSelection.assets(graph.key(family, "designs")).upstream().resolve(assets)
        assert {
            graph.key(family, "sheets"),
            graph.key(family, f"stg_{family}"),
            graph.mart(family),
        } < upstream
        assert {key.path[0] for key in upstream} == {family, graph.SHARED}
        assert assets.get_check_spec(dg.AssetCheckKey(graph.mart(family), "pandera_schema")).blocking


def test_every_job_publishes(defs):
    for job in ("everything", "only_lc3"):
        assert graph.WAREHOUSE in defs.resolve_job_def(job).asset_layer.executable_asset_keys


def test_a_stage_shows_its_plots_and_draws_them_once(lab):
    def images(plots):
        with open_stage("models", "concrete", Build(lab.folder, print), RunSettings()) as stage:
            shown = stage.outcome("model_scores", plots).metadata.values()
        return [value.value for value in shown if isinstance(value, dg.MarkdownMetadataValue)]

    drawn = images(model.plots)
    assert drawn and all(image.startswith("![](data:image/png;base64,iVBOR") for image in drawn)
    assert images(lambda *_: []) == drawn


def test_the_sensor_asks_once_for_the_family_that_changed(lab):
    note_built(
        lab.folder, {name: Built(inputs, 0, 0) for name, inputs in family_fingerprints(lab.folder).items()}
    )
    defs = definitions(lab.folder, write_report)
    sensor, context = defs.resolve_sensor_def("changed_sources"), dg.build_sensor_context(definitions=defs)
    assert isinstance(sensor(context), dg.SkipReason)
    change_concrete(lab)
    asked = sensor(context).asset_selection
    assert {key.path[0] for key in asked} & set(lab.folder.families) == {"concrete"}
    assert isinstance(sensor(context), dg.SkipReason)
