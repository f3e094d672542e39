import logging
import os
import signal

import pytest


class TwoWorkers:
    """A real Dask scheduler on loopback, and two worker processes of one thread each."""

    def __init__(self, cluster, client):
        self.address = cluster.scheduler_address
        self.client = client

    def worker_ids(self):
        return sorted(self.client.run(os.getpid).values())

    def kill_one(self):
        """As `kill -9` would. A new worker starts a little later."""
        os.kill(self.worker_ids()[0], getattr(signal, "SIGKILL", signal.SIGTERM))


@pytest.fixture(scope="session")
def _dask(tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    # Even with no dashboard, each process serves a health page, so that goes on loopback too.
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=str(tmp_path_factory.mktemp("dask")),
            memory_limit=0,
            silence_logs=logging.CRITICAL,
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield TwoWorkers(cluster, client)


@pytest.fixture
def cluster(_dask):
    """`cluster.address` for `scheduler=`, and `cluster.kill_one()`."""
    _dask.client.wait_for_workers(2, timeout=60)
    return _dask
