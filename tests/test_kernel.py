import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from archie import kernel

CALLER = """
from archie.callee import scale
from archie.kernel import kernel

@kernel
def scaled(number):
    return scale(number)
"""
CALLEE = """
from archie.kernel import subroutine

@subroutine
def scale(number):
    return {} * number
"""
MAIN = """
import logging
logging.basicConfig(level=logging.INFO)
from archie.caller import scaled
print(scaled(7))
"""


@pytest.fixture
def package(tmp_path):
    """A package of one kernel, whose subroutine is in another file."""
    folder = tmp_path / "archie"
    folder.mkdir()
    shutil.copy(kernel.__file__, folder)
    for name, text in {"__init__": "", "caller": CALLER, "callee": CALLEE.format(2)}.items():
        (folder / f"{name}.py").write_text(text)
    return folder


def run(package, cache, main=MAIN):
    done = subprocess.run(
        [sys.executable, "-B", "-c", main],
        cwd=package.parent,
        env=os.environ | {"ARCHIE_CACHE": str(cache)},
        capture_output=True,
        text=True,
        check=True,
    )
    return int(done.stdout), done.stderr


def test_code_is_compiled_once_and_again_when_a_subroutine_changes(package, tmp_path):
    result, said = run(package, tmp_path / "cache")
    assert (result, said.count("Compiling")) == (14, 1)
    assert run(package, tmp_path / "cache") == (14, "")
    (package / "callee.py").write_text(CALLEE.format(3))
    assert run(package, tmp_path / "cache")[0] == 21


def test_an_edit_while_a_process_runs_does_not_poison_the_cache(package, tmp_path):
    edit = f"open('archie/callee.py', 'w').write({CALLEE.format(3)!r})\nprint"
    assert run(package, tmp_path / "cache", MAIN.replace("print", edit))[0] == 14
    assert run(package, tmp_path / "cache")[0] == 21


def test_an_unwritable_cache_only_costs_time(package, tmp_path):
    (tmp_path / "file").touch()
    result, said = run(package, tmp_path / "file" / "cache")
    assert result == 14
    assert "compiled code is not kept" in said
    assert not list(tmp_path.rglob("*.nbi"))


@kernel.brief
def add_to_first(numbers, number):
    return numbers[0] + number


def test_a_brief_kernel_is_not_narrowed_by_its_first_call():
    numbers = np.array([1], np.int64)
    assert add_to_first(numbers, np.int8(2)) == 3
    assert add_to_first(numbers, 2**40) == 2**40 + 1
