import json
import os
import tempfile
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# For fixtures that outlive a test. Each test also gets a folder of its own, below.
_SESSION_DATA = tempfile.TemporaryDirectory(prefix="archie-tests-")
os.environ["ARCHIE_DATA"] = _SESSION_DATA.name
os.environ["ARCHIE_REVIEWS"] = "paused"
os.environ["ARCHIE_COMPILE_AHEAD"] = "0"
# Workers and servers inherit the first process's folder.
os.environ.setdefault("ARCHIE_TEST_LOCKS", _SESSION_DATA.name)
# Every core has a worker already.
os.environ["OPENBLAS_NUM_THREADS"] = "1"


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="also run the dearest cases")


def pytest_xdist_auto_num_workers():
    """A spare worker uses the time that others spend waiting for a browser or a compile."""
    from archie.parallel import cores

    return cores() + 1


def pytest_runtest_setup(item):
    if item.get_closest_marker("thorough") and not item.config.getoption("--thorough"):
        pytest.skip("needs --thorough")


def pytest_configure():
    from thrift import take_turns

    take_turns()


def pytest_unconfigure():
    _SESSION_DATA.cleanup()


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ARCHIE_DATA", str(tmp_path_factory.mktemp("data")))


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Run `archie` in this process: `cli("rules", "--json").json`."""
    from archie.cli import main

    def run(*words):
        status = main([str(word) for word in words])
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def hasty(monkeypatch, tmp_path):
    """Solves are small and skip most sweeps, and nothing that they find outlives the test."""
    from thrift import hurry

    from archie.search import play

    hurry(monkeypatch.setattr, tmp_path / "tables")
    play.forget()
    yield
    play.forget()
