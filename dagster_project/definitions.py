"""The definitions of one workspace."""

from collections.abc import Sequence
from functools import partial

import dagster as dg

from dagster_project import graph
from dagster_project.checks import schema_check
from dagster_project.dbt_assets import harmonising_assets
from dagster_project.ingest_assets import ingest_asset, registry_and_factors
from dagster_project.model_assets import modelling_assets
from dagster_project.publish_assets import ReportWriter, publishing_assets
from dagster_project.resources import Progress, RunSettings, build_resource
from dagster_project.sensors import sensors
from warehouse.dbt import Dbt
from warehouse.folder import Folder

JOB = "everything"

# dbt builds all families in one step, and one family's failure there must not stop the others.
EXECUTION = {"step_dependency_config": {"require_upstream_step_success": False}}


def definitions(
    folder: Folder, write_report: ReportWriter, progress: Progress | None = None, dbt: Dbt | None = None
) -> dg.Definitions:
    families = list(folder.families)
    assets = [registry_and_factors, *map(ingest_asset, families), harmonising_assets(dbt or Dbt(folder))]
    assets += [asset for family in families for asset in modelling_assets(family)]
    upstream = {dep.asset_key for asset in assets for spec in asset.specs for dep in spec.deps}
    ends = sorted(key for asset in assets for key in asset.keys if key not in upstream)
    # The marts too, so that publishing comes last in a run that stops at the warehouse.
    assets += publishing_assets([*ends, *map(graph.mart, families)], write_report)
    keys = partial(keys_for, [spec for asset in assets for spec in asset.specs])
    everything = dg.define_asset_job(JOB, description="Every family, from its sources to the report.")
    alone = [
        dg.define_asset_job(f"only_{name}", keys([name]), description=f"Only {name}.") for name in families
    ]
    return dg.Definitions(
        assets=assets,
        asset_checks=[*map(schema_check, families)],
        jobs=[everything, *alone],
        sensors=sensors(folder, everything, keys),
        resources={"build": build_resource(folder, progress), "settings": RunSettings()},
        # A process per step would cost more than the steps; the work is parallel inside them.
        executor=dg.in_process_executor.configured(EXECUTION),
    )


def keys_for(
    specs: Sequence[dg.AssetSpec], families: Sequence[str], until: str | None = None
) -> list[dg.AssetKey]:
    """The families' assets and the shared ones, as far as `until`."""

    def wanted(spec: dg.AssetSpec) -> bool:
        if spec.tags.get("family") not in (*families, graph.SHARED):
            return False
        if spec.key == graph.REPORT:
            return until is None
        if spec.tags["stage"] == "ml":
            return until is None or (until == "models" and spec.key.path[-1] == "models")
        return True

    return [spec.key for spec in specs if wanted(spec)]
