"""Materialising from Python and the command line."""

import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import dagster as dg

from dagster_project import graph
from dagster_project.definitions import EXECUTION, JOB, definitions, keys_for
from dagster_project.history import LOCAL, history
from dagster_project.publish_assets import ReportWriter
from dagster_project.resources import Progress
from warehouse.dbt import Dbt
from warehouse.folder import Folder


def materialise(
    folder: Folder,
    families: Sequence[str],
    until: str | None,
    settings: dict[str, str | None],
    write_report: ReportWriter,
    progress: Progress,
    dbt: Dbt,
) -> list[str]:
    """Run the families' assets and publish. Returns what failed, as messages."""
    defs = definitions(folder, write_report, progress, dbt)
    job = defs.resolve_job_def(JOB)
    config = {
        "execution": {"config": EXECUTION},
        "loggers": {"console": {"config": {"log_level": "CRITICAL"}}},
        "resources": {"settings": {"config": settings}},
    }
    selection = keys_for(defs.resolve_all_asset_specs(), families, until)
    with _own_signal_handler(), history(folder) as instance:
        execute = partial(job.execute_in_process, config, instance, raise_on_error=False, tags=LOCAL)
        result = execute(asset_selection=selection)
        failures = list(_failures(result))
        if failures and graph.WAREHOUSE not in {
            event.asset_key for event in result.get_asset_materialization_events()
        }:
            # What passed is still published; a family that failed its checks keeps what it had.
            last = [key for key in selection if key in (graph.WAREHOUSE, graph.REPORT)]
            failures += _failures(execute(asset_selection=last))
    return list(dict.fromkeys(failures))


@contextmanager
def _own_signal_handler() -> Iterator[None]:
    """Dagster leaves its handler for SIGTERM in place, and the calling program could then not be stopped."""
    handler = signal.getsignal(signal.SIGTERM)
    try:
        yield
    finally:
        if signal.getsignal(signal.SIGTERM) != handler:
            signal.signal(signal.SIGTERM, handler)


def _failures(result: dg.ExecuteInProcessResult) -> Iterator[str]:
    for event in result.all_events:
        error = getattr(event.event_specific_data, "error", None)
        if error is None:
            continue
        chain = [error]
        while chain[-1].cause:
            chain.append(chain[-1].cause)
        if any(link.cls_name in ("DagsterExecutionInterruptedError", "KeyboardInterrupt") for link in chain):
            raise KeyboardInterrupt
        cause = chain[-1]
        if cause.cls_name in ("PozzolanError", "Failure"):
            yield cause.message.partition(": ")[2].strip()
        elif event.step_key or not result.get_step_failure_events():
            yield f"{event.step_key or 'The run'} failed: {cause.message.strip()}"
