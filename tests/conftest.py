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
    from archie.cfr.solver import Solver
    from archie.search import openings, play
    from archie.search.once import Once

    def sweep(solver, times=1):
        for _ in range(times):
            if solver.sweeps % 17 < 2:
                in_full(solver)
            else:
                solver.sweeps += 1

    in_full, grow = Solver.sweep, Solver.grow
    monkeypatch.setattr(Solver, "grow", lambda solver, size: grow(solver, min(size, 300)))
    monkeypatch.setattr(Solver, "sweep", sweep)
    monkeypatch.setattr(openings, "_tables", Once(6))
    monkeypatch.setattr(openings, "folder_for", lambda _: tmp_path / "tables")
    play.forget()
    yield
    play.forget()
