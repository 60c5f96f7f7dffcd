"""Dagster's own files, kept in the workspace so that command-line runs show in the UI."""

from pathlib import Path

from warehouse.folder import Folder

SETTINGS = """\
telemetry:
  enabled: false
# Capturing a step's output starts two processes for it; the event log has all that the steps say.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
# Otherwise every event of a run is printed in the terminal as well.
python_logs:
  python_log_level: INFO
nux:
  enabled: false
"""


def dagster_home(folder: Folder) -> Path:
    home = folder.build / "dagster"
    home.mkdir(parents=True, exist_ok=True)
    settings = home / "dagster.yaml"
    if not settings.exists() or not settings.stat().st_size:
        settings.write_text(SETTINGS, encoding="utf-8")
    return home
