"""Publishing: one rename puts the warehouse, and with it the models that it names, in place."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

import duckdb

from schemas.errors import PozzolanError
from warehouse.folder import Folder
from warehouse.held_back import restore_families
from warehouse.private import connect, discard_log
from warehouse.reading import read_published

# A family has these stages from when dbt, and then its checks, pass until its sources are next read.
HARMONISED = "harmonised"
CHECKED = "checked"


def publish(folder: Folder, families: Iterable[str]) -> list[str]:
    """Publish the private database. Returns the families held back, which keep what they had."""
    with connect(folder.private) as db:
        passed = db.execute("select family from pipeline.stages where stage = ?", [CHECKED]).fetchall()
        held_back = [family for family in families if (family,) not in passed]
        if not passed:
            raise PozzolanError("No family has passed its checks, so nothing was published.")
        in_use = _model_folders(db)
        db.execute("checkpoint")
    in_use |= _published_model_folders(folder)
    draft = folder.build / "publishing.duckdb"
    discard_log(draft)
    try:
        shutil.copyfile(folder.private, draft)
        if held_back:
            restore_families(draft, folder.published, held_back)
        flush(draft)
        discard_log(folder.published)
        draft.replace(folder.published)
    except PermissionError:  # Windows does not replace a file that is open
        raise PozzolanError(
            f"Cannot replace {folder.published}. Close what has it open and run again."
        ) from None
    finally:
        draft.unlink(missing_ok=True)
    # The models of the warehouse just replaced stay until next time, for readers that still have it open.
    for model in folder.models.glob("*--*"):
        if model.name not in in_use:
            shutil.rmtree(model, ignore_errors=True)
    return held_back


def flush(file: Path) -> None:
    """Without this, a power cut could leave the rename on disk but not the content."""
    with file.open("r+b") as stream:
        os.fsync(stream.fileno())


def _model_folders(db: duckdb.DuckDBPyConnection) -> set[str]:
    return {Path(name).name for (name,) in db.sql("select folder from models").fetchall()}


def _published_model_folders(folder: Folder) -> set[str]:
    try:
        with read_published(folder) as db:
            return _model_folders(db)
    except (PozzolanError, duckdb.Error):
        return set()
