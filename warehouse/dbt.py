"""Where the dbt project is, and how to run it on a workspace without writing outside build/."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from itertools import takewhile
from pathlib import Path
from subprocess import PIPE, STDOUT, CompletedProcess, Popen
from typing import Any

from schemas.errors import PozzolanError
from warehouse import dbt_process
from warehouse.fingerprint import fingerprint, of_files
from warehouse.folder import Folder


def project_dir() -> Path:
    packaged = Path(__file__).with_name("dbt_project")
    return packaged if packaged.is_dir() else Path(__file__).parents[1] / "dbt"


def last_line(output: str) -> str:
    return output.strip().rpartition("\n")[2]


class Dbt:
    """dbt takes seconds to start. Inside `started` it does so while the caller gets on with other work."""

    def __init__(self, folder: Folder) -> None:
        self._target = folder.build / "dbt"
        parsed_from = fingerprint(version("dbt-core"), folder.root, project_dir(), of_files(project_dir()))
        self._manifest = self._target / f"manifest-{parsed_from}.json"
        self._process: Popen[str] | None = None
        self._environment = {
            "POZZOLAN_DATABASE": str(folder.private),
            "DBT_PROJECT_DIR": str(project_dir()),
            "DBT_PROFILES_DIR": str(project_dir()),
            "DBT_TARGET_PATH": str(self._target),
            "DBT_LOG_PATH": str(self._target),
            "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
            "DBT_WRITE_JSON": "false",
            "DBT_LOG_LEVEL_FILE": "info",
            "PYTHONUTF8": "1",
        }

    @contextmanager
    def started(self) -> Iterator[Popen[str]]:
        if self._process and self._process.returncode is None:
            yield self._process
            return
        self._target.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-P", "-m", dbt_process.__name__, str(self._manifest)]
        environment = os.environ | self._environment
        with Popen(command, stdin=PIPE, stdout=PIPE, stderr=STDOUT, env=environment, encoding="utf-8") as new:
            self._process = new
            try:
                yield new
            finally:
                new.kill()

    def manifest(self) -> dict[str, Any]:
        """The parsed project. It is kept until the project, dbt or the workspace's path changes."""
        if not self._manifest.exists():
            with self.started() as process:
                said = "".join(takewhile(lambda line: dbt_process.PARSED not in line, process.stdout or ()))
            if not self._manifest.exists():
                raise PozzolanError(f"dbt could not start in {self._target}: {last_line(said)}")
        return json.loads(self._manifest.read_bytes())

    def invoke(self, *arguments: str) -> CompletedProcess[str]:
        with self.started() as process:
            said, _ = process.communicate(json.dumps(arguments))
            return CompletedProcess(arguments, process.returncode, said)
