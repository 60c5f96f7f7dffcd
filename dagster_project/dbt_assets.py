"""dbt's models and tests in the asset graph."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import dagster as dg
from dagster_dbt import DagsterDbtTranslator, DagsterDbtTranslatorSettings, DbtProject, dbt_assets
from dagster_dbt.core.dbt_cli_event import DbtCoreCliEventMessage
from duckdb import DuckDBPyConnection

from dagster_project import graph, metadata
from dagster_project.resources import Build
from schemas.families import FAMILIES
from schemas.family import Family
from warehouse import results
from warehouse.dbt import Dbt, last_line
from warehouse.publishing import HARMONISED

OPTIONS = ("--log-format=json", "--exclude-resource-type=unit_test", "--indirect-selection=buildable")
FAILURE_EVENTS = ("RunResultError", "RunResultFailure", "MainEncounteredError")


class Translator(DagsterDbtTranslator):
    def get_asset_key(self, node: Mapping[str, Any]) -> dg.AssetKey:
        if node["resource_type"] != "source":
            return graph.key(_family(node), node["name"])
        family = node["name"].removesuffix("_records")
        return graph.key(family, "sheets") if family in FAMILIES else graph.REGISTRY

    def get_asset_spec(
        self, manifest: Mapping[str, Any], unique_id: str, project: DbtProject | None
    ) -> dg.AssetSpec:
        spec, node = (
            super().get_asset_spec(manifest, unique_id, project),
            self.get_resource_props(manifest, unique_id),
        )
        if node["resource_type"] != "model":
            return spec
        place = graph.place(_family(node), "tables")
        # The shared tables gather what every family's ingest wrote.
        gathered = [graph.key(name, "sheets") for name in FAMILIES if _family(node) == graph.SHARED]
        return spec.replace_attributes(group_name=place["group_name"]).merge_attributes(
            tags=place["tags"], deps=gathered
        )


def _family(node: Mapping[str, Any]) -> str:
    return next((tag for tag in node["tags"] if tag in FAMILIES), graph.SHARED)


def _record_success(db: DuckDBPyConnection, family: Family, events: list[Any]) -> None:
    """If the family's table was built and passed its tests, note that, and add its columns to its event."""
    mart = graph.mart(family.name)
    for event in events:
        failed = isinstance(event, dg.AssetCheckResult) and not event.passed
        if (
            failed
            and event.severity == dg.AssetCheckSeverity.ERROR
            and event.asset_key.path[0] == family.name
        ):
            return
    for position, event in enumerate(events):
        if isinstance(event, dg.Output) and event.output_name == mart.to_python_identifier():
            results.store(db, results.Slot(family.name, HARMONISED), "")
            shown = metadata.of_relation(db, family.name, family)
            shown["dagster/row_count"] = len(db.table(family.name))
            events[position] = event.with_metadata({**event.metadata, **shown})


def harmonising_assets(dbt: Dbt) -> dg.AssetsDefinition:
    manifest = dbt.manifest()
    translator = Translator(DagsterDbtTranslatorSettings(enable_duplicate_source_asset_keys=True))

    @dbt_assets(manifest=manifest, dagster_dbt_translator=translator)
    def harmonise(context: dg.AssetExecutionContext, build: dg.ResourceParam[Build]) -> Iterator[Any]:
        build.progress("Harmonising with dbt")
        selected = sorted(key.path[-1] for key in context.selected_asset_keys)
        checked = sorted({key.asset_key.path[-1] for key in context.selected_asset_check_keys})
        finished = dbt.invoke("build" if selected else "test", *OPTIONS, "--select", *selected or checked)
        log = [json.loads(line) for line in finished.stdout.split("\n") if line.startswith("{")]
        events = [
            event
            for line in log
            for event in DbtCoreCliEventMessage(line, {}).to_default_asset_events(
                manifest, translator, context
            )
        ]
        with build.transaction() as db:
            for family in build.folder.families.values():
                _record_success(db, family, events)
        yield from events
        if finished.returncode:
            errors = [line["info"]["msg"].strip() for line in log if line["info"]["name"] in FAILURE_EVENTS]
            raise dg.Failure("dbt failed: " + ("\n".join(errors) or last_line(finished.stdout)))

    return harmonise
