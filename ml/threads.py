"""Threads within one process. Results never depend on how many cores there are."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeVar

from joblib import cpu_count
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")

_this_thread = threading.local()


@lru_cache(maxsize=1)
def _thread_pools(modules_imported: int) -> ThreadpoolController:
    """Finding them takes longer than a prediction, and only an import can add one."""
    return ThreadpoolController()


@contextmanager
def one_thread() -> Iterator[None]:
    """Keep BLAS and OpenMP to one thread. More would round differently, and gain little on our matrices."""
    with _thread_pools(len(sys.modules)).limit(limits=1):
        yield


@contextmanager
def as_task() -> Iterator[None]:
    """Mark this thread as one of several that fill the cores, so that it starts no more."""
    before, _this_thread.in_task = in_task(), True
    try:
        yield
    finally:
        _this_thread.in_task = before


def in_task() -> bool:
    return getattr(_this_thread, "in_task", False)


def thread_map(fn: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`fn` of each item, in order, on all cores. For work that is mostly in numpy or DuckDB."""
    items = list(items)
    if in_task():
        return list(map(fn, items))
    with one_thread():
        if len(items) < 2:
            return list(map(fn, items))
        with ThreadPoolExecutor(cpu_count()) as pool:
            return list(pool.map(as_task()(fn), items))
