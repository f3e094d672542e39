import sys
import time

import pytest

from archie.kernel import ahead

STEPS = """
import pathlib, sys, time
from archie.kernel import ahead

ahead.finish("first")
while not pathlib.Path("go on").exists():
    time.sleep(0.01)
with open("runs", "a") as runs:
    runs.write("ran")
ahead.finish("second")
ahead.finish(ahead.DONE)
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    (tmp_path / "steps.py").write_text(STEPS)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=";" if sys.platform == "win32" else ":")
    monkeypatch.setenv("ARCHIE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def wait_for(step):
    while ahead.is_compiling(step):
        time.sleep(0.01)


def test_it_runs_once_and_says_what_it_has_yet_to_compile(cache, monkeypatch):
    monkeypatch.delenv("ARCHIE_COMPILE_AHEAD")
    assert not ahead.is_compiling("first")
    ahead.start("steps")
    ahead.start("steps")
    wait_for("first")
    assert ahead.is_compiling("second")
    (cache / "go on").touch()
    wait_for(ahead.DONE)
    ahead.start("steps")
    assert (cache / "runs").read_text() == "ran"


def test_it_can_be_switched_off(cache):
    ahead.start("steps")
    assert not cache.exists()
