"""Spreading independent tasks over this machine's cores, or over a Dask cluster, with the same results."""

import gc
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

from joblib import Parallel, cpu_count, delayed, parallel_config
from joblib.externals.loky import get_reusable_executor

from ml.threads import Item, Result, as_task, in_task, one_thread
from schemas.errors import PozzolanError

_client: ContextVar[Any] = ContextVar("dask_client", default=None)


def parallel_map(fn: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`fn` of each item, in order. Each task gets one thread, and a call from inside a task runs in place."""
    return list(parallel_stream(fn, items))


def parallel_stream(fn: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """As `parallel_map`, but each result is handed over once it and those before it are ready."""
    items = list(items)
    if in_task():
        return map(fn, items)
    task = partial(_run_task, fn)
    if _client.get() is not None:
        return _on_cluster(_client.get(), task, items)
    if len(items) < 2 or cpu_count() < 2:
        return map(task, items)
    like_this_process = {"initializer": gc.set_threshold, "initargs": gc.get_threshold()}
    with parallel_config(backend="loky", inner_max_num_threads=1, **like_this_process):
        pool = Parallel(n_jobs=-1, return_as="generator", batch_size=1, max_nbytes=None)
        return pool(delayed(task)(item) for item in items)


def stop_workers() -> None:
    """They otherwise wait minutes for more tasks, and a child process cannot end until they do."""
    get_reusable_executor(reuse=True).shutdown()


def worker_count() -> int:
    """How many tasks run at once."""
    client = _client.get()
    return cpu_count() if client is None else max(1, sum(client.nthreads().values()))


@contextmanager
def cluster(address: str | None, timeout: float = 10) -> Iterator[None]:
    """Send the tasks of this block to the Dask scheduler at `address`. With None they stay local."""
    if address is None:
        yield
        return
    with _connect(address, timeout) as client:
        try:
            client.wait_for_workers(1, timeout=timeout)
        except TimeoutError:
            raise PozzolanError(
                f"The Dask scheduler at {address} has no workers. Start one with `dask worker {address}`."
            ) from None
        try:
            client.submit(worker_count, pure=False).result()
        except Exception as error:  # Dask passes on whatever unpickling this module raised
            raise PozzolanError(
                f"The cluster at {address} cannot run Pozzolan ({type(error).__name__}). "
                "Install this version of it on the scheduler and on every worker."
            ) from None
        token = _client.set(client)
        try:
            yield
        finally:
            _client.reset(token)


def _connect(address: str, timeout: float) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise PozzolanError('--cluster needs Dask. Run `pip install ".[cluster]"` in the clone.') from None
    try:
        return Client(address, timeout=timeout, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PozzolanError(
            f"No Dask scheduler answered at {address!r} ({error}). "
            "Give the address that `dask scheduler` prints, as tcp://HOST:PORT."
        ) from None


def _on_cluster(client: Any, task: Callable[[Any], Result], items: list[Any]) -> Iterator[Result]:
    from distributed import KilledWorker

    # joblib's Dask backend scatters arguments to workers, and they die with the worker that holds them.
    # Here the scheduler keeps each task whole, so it can give it to another worker.
    futures = [client.submit(partial(task, item), pure=False) for item in items]
    try:
        yield from (future.result() for future in futures)
    except (CancelledError, KilledWorker) as error:
        raise PozzolanError(
            f"The cluster lost its scheduler, or a task kept killing workers ({type(error).__name__}). "
            "Check its logs and memory, then run again: finished steps are kept."
        ) from None


def _run_task(fn: Callable[[Item], Result], item: Item) -> Result:
    with as_task(), one_thread():
        return fn(item)
