import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from ml.folds import grouped_folds
from ml.papers.parts.preparation import Recipe
from ml.papers.protocol import Search
from ml.papers.splits import Training
from ml.papers.tasks import tune_and_predict
from ml.parallel import cluster, parallel_map, parallel_stream, worker_count
from schemas.errors import PozzolanError

distributed = pytest.importorskip("distributed")


@pytest.fixture
def local_cluster():
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", scheduler_port=0, dashboard_address="127.0.0.1:0"
    ) as local:
        yield local


@pytest.fixture
def scheduler(local_cluster):
    return local_cluster.scheduler_address


@pytest.fixture
def workers(scheduler, tmp_path):
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler, "--host", "127.0.0.1"]
    command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    command += ["--local-directory", str(tmp_path)]
    root = Path(__file__).parents[2]
    started = [subprocess.Popen(command, cwd=root, stderr=subprocess.DEVNULL) for _ in range(2)]
    with distributed.Client(scheduler, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
    yield started
    for worker in started:
        worker.kill()
        worker.wait()


def test_local_workers_keep_order_and_run_nested_calls_in_place(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "2")
    found = parallel_map(lambda n: (n, os.getpid(), parallel_map(lambda _: os.getpid(), "ab")), range(4))
    assert [n for n, _, _ in found] == [0, 1, 2, 3]
    assert all(inner == [pid, pid] for _, pid, inner in found)


def test_a_cluster_gives_the_local_results_though_a_worker_is_killed(scheduler, workers, made_up, tmp_path):
    rows, doomed = made_up().rows, workers[0].pid
    x, y = rows[["water_binder_ratio", "binder_kg_m3", "age_days"]], rows["compressive_strength_mpa"]

    def task(seed):
        training = Training(x, y.to_numpy(), grouped_folds(rows["mix_group"], 2, seed), seed)
        fit = tune_and_predict(Recipe("knn", "decision_tree", seed=seed), training, Search(trials=4), x[:5])
        if os.getpid() == doomed:  # with the answer in hand and not yet delivered
            (tmp_path / f"lost {seed}").touch()
            psutil.Process().kill()
        return fit, os.getpid()

    with cluster(scheduler):
        assert worker_count() == 2
        results = parallel_map(task, range(8))
    assert workers[0].wait(10) != 0 and len(list(tmp_path.glob("lost *"))) == 1
    assert {pid for _, pid in results} == {workers[1].pid}
    assert [fit for fit, _ in results] == [fit for fit, _ in parallel_map(task, range(8))]


def test_losing_the_scheduler_is_one_clear_error(local_cluster, scheduler, workers):
    with pytest.raises(PozzolanError, match="lost its scheduler"), cluster(scheduler, timeout=2):
        stream = parallel_stream(time.sleep, [0, 600])
        next(stream)
        local_cluster.close()
        next(stream)


def test_an_unreachable_address_is_one_clear_error():
    with socket.socket() as ours:  # bound, so that the port is nobody else's, but not listening
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(PozzolanError, match="No Dask scheduler answered"), cluster(address, timeout=0.3):
            pass


def test_a_scheduler_without_workers_is_one_clear_error(scheduler):
    with pytest.raises(PozzolanError, match="has no workers"), cluster(scheduler, timeout=2):
        pass


def test_a_missing_extra_is_one_clear_error(scheduler, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "distributed", None)
        with pytest.raises(PozzolanError, match=r"\.\[cluster\]"), cluster(scheduler):
            pass
