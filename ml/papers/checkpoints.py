"""Running tasks so that an interrupted run carries on where it stopped."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from operator import call
from pathlib import Path
from typing import Any

from ml.parallel import parallel_stream

Progress = Callable[[str], None]
SECONDS_BETWEEN_REPORTS = 5


@dataclass(frozen=True)
class Task:
    key: str  # spells out all that the answer depends on
    run: Callable[[], Any]  # returns what JSON can hold


@dataclass(frozen=True)
class Checkpoints:
    """Answers are stored by the process that asked for them, so a cluster needs no shared disk."""

    folder: Path
    progress: Progress

    def run(self, what: str, tasks: list[Task]) -> list[Any]:
        pending = [task for task in tasks if self._read(task) is None]
        if len(pending) < len(tasks):
            self.progress(f"{what}: resuming with {len(tasks) - len(pending)} of {len(tasks)} done")
        self.folder.mkdir(parents=True, exist_ok=True)
        started = reported = time.monotonic()
        answers = parallel_stream(call, [task.run for task in pending])
        for done, (task, answer) in enumerate(zip(pending, answers, strict=True), 1):
            self._path(task).write_text(json.dumps(answer), encoding="utf-8")
            if (now := time.monotonic()) > reported + SECONDS_BETWEEN_REPORTS or done == len(pending):
                left = f", about {duration((now - started) / done * (len(pending) - done))} left"
                self.progress(f"{what}: {done} of {len(pending)}{left if done < len(pending) else ''}")
                reported = now
        return [self._read(task) for task in tasks]

    def _read(self, task: Task) -> Any:
        with suppress(FileNotFoundError, ValueError):  # a file cut short is not JSON, and its task runs again
            return json.loads(self._path(task).read_text(encoding="utf-8"))
        return None

    def _path(self, task: Task) -> Path:
        return self.folder / f"{sha256(task.key.encode()).hexdigest()[:32]}.json"


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"
