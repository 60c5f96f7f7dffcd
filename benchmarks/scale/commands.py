"""Timing whole commands, with the memory of all their processes."""

import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from threading import Event, Thread

import psutil

from benchmarks.timing import timed


@dataclass(frozen=True)
class Cost:
    seconds: float
    cores: float | None = None  # CPU seconds per second
    gigabytes: float | None = None


def python(*arguments: object, repeats: int = 1) -> Cost:
    """The fastest of the repeats."""
    return min(
        (_once([sys.executable, *map(str, arguments)]) for _ in range(repeats)), key=lambda c: c.seconds
    )


def pozzolan(*arguments: object, repeats: int = 1) -> Cost:
    return python("-m", "pozzolan", *arguments, repeats=repeats)


def _once(command: list[str]) -> Cost:
    sizes, done = [0], Event()

    def watch(process: psutil.Process) -> None:
        while not done.wait(0.25):
            with suppress(psutil.Error):
                sizes.append(sum(p.memory_info().rss for p in (process, *process.children(recursive=True))))

    with tempfile.TemporaryFile() as errors:
        with timed() as timing:
            process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
            Thread(target=watch, args=[process]).start()
            status = process.communicate() and process.returncode
            done.set()
        if status:
            errors.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{errors.read().decode()}")
    return Cost(timing.wall, timing.cpu / timing.wall, max(sizes) / 1e9)
