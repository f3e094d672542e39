import operator
import os
import signal
import socket
import sys
import time

import numpy as np
import pytest

from archie.errors import ArchieError
from archie.solver import arena, workers
from archie.solver.workers import ClusterError


@pytest.mark.parametrize("options", [{"threads": 1}, {"threads": 3}, {"processes": True}])
def test_results_come_in_order_with_progress(options):
    reports = []
    with workers.connect(**options) as pool:
        results = pool.map(operator.mul, 3, range(9), lambda *report: reports.append(report))
        assert list(results) == list(range(0, 27, 3))
    assert reports == [(done, 9) for done in range(1, 10)]


def test_a_crashed_process_is_an_error_and_not_a_hang():
    with (
        workers.connect(threads=2, processes=True) as pool,
        pytest.raises(ClusterError, match="crashed"),
    ):
        list(pool.map(operator.call, os._exit, [1, 1]))


def test_threads_are_limited():
    with pytest.raises(ArchieError, match="threads"), workers.connect(threads=0):
        pass


def test_without_dask_the_error_names_the_extra(monkeypatch):
    monkeypatch.delitem(sys.modules, "archie.solver.workers.dask", raising=False)
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ClusterError, match="`dask` extra"), workers.connect("tcp://127.0.0.1:1"):
        pass


def test_an_unreachable_scheduler_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("archie.solver.workers.dask.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        for address in (f"tcp://127.0.0.1:{port}", f"banana://127.0.0.1:{port}", " "):
            with pytest.raises(ClusterError, match="scheduler"), workers.connect(address):
                pass


def test_a_scheduler_with_no_workers_or_one_that_stops_is_an_error(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr("archie.solver.workers.dask.PATIENCE", 0.2)
    monkeypatch.setattr("archie.solver.workers.dask.CONNECT_SECONDS", 1)
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(
            n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=quiet
        ) as empty,
        workers.connect(empty.scheduler_address) as pool,
    ):
        with pytest.raises(ClusterError, match="has no workers"):
            list(pool.map(operator.mul, 3, [1]))
        empty.close()
        with pytest.raises(ClusterError, match="lost the Dask scheduler"):
            list(pool.map(operator.mul, 3, [1]))


def test_rounds_broadcast_a_state_to_every_worker(cluster):
    def work(state, unit):
        time.sleep(0.3)
        return os.getpid(), state[0] + unit[1]

    state = np.zeros(1_000_000)
    with workers.connect(cluster.address) as pool:
        assert pool.threads == 2
        for _ in range(2):
            ids, results = zip(*pool.map(work, (state,), [("a", 1), ("b", 2)]), strict=True)
            state = sum(results)
            assert sorted(ids) == cluster.worker_ids()
    assert (state == 9).all()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("archie.__version__ = '9.1'", "worker at tcp://.* has Archie 9.1: install Archie 0"),
        ("sys.modules['archie'] = None", "worker at tcp://.* has no Archie"),
        ("sys.modules['archie'] = sys", "worker at tcp://.* has an older Archie"),
    ],
)
def test_a_worker_without_this_archie_is_named(cluster, change, cause):
    cluster.client.run(exec, f"import archie, sys; sys.kept = archie, archie.__version__; {change}")
    try:
        with workers.connect(cluster.address) as pool, pytest.raises(ClusterError, match=cause):
            list(pool.map(operator.mul, 3, [1]))
    finally:
        mend = "import sys; sys.modules['archie'], sys.kept[0].__version__ = sys.kept"
        cluster.client.run(exec, mend)


def test_an_error_in_a_unit_comes_back_as_itself(cluster):
    def work(shared, unit):
        raise TimeoutError(f"unit {unit}")

    with workers.connect(cluster.address) as pool, pytest.raises(TimeoutError, match="unit 7"):
        list(pool.map(work, None, [7]))


def test_a_seeded_arena_is_the_same_on_a_cluster_that_loses_a_worker(cluster):
    def kill_early(done, total):
        if done == 2:
            assert total > 12
            cluster.kill_one()

    bots, before = ["basic", "caller"], cluster.worker_ids()
    here = arena.play(bots, hands=280_000, seed=3)
    there = arena.play(bots, hands=280_000, seed=3, scheduler=cluster.address, progress=kill_early)
    assert there == here
    cluster.client.wait_for_workers(2, timeout=60)
    assert before[0] not in cluster.worker_ids()


@pytest.mark.thorough
def test_work_goes_on_when_every_copy_of_the_state_is_lost(cluster):
    def work(shared, unit):
        time.sleep(0.02)
        return shared * unit

    def kill_both(done, total):
        if done == 1:
            for worker in cluster.worker_ids():
                os.kill(worker, getattr(signal, "SIGKILL", signal.SIGTERM))

    with workers.connect(cluster.address) as pool:
        assert list(pool.map(work, 2, range(20), kill_both)) == list(range(0, 40, 2))
