import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import archie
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
    shutil.copytree(Path(kernel.__file__).parent, folder / "kernel")
    for name, text in {"__init__": "", "caller": CALLER, "callee": CALLEE.format(2)}.items():
        (folder / f"{name}.py").write_text(text)
    return folder


def run(package, cache, main=MAIN, **env):
    done = subprocess.run(
        [sys.executable, "-B", "-c", main],
        cwd=package.parent,
        env=os.environ | {"ARCHIE_CACHE": str(cache)} | env,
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
    assert not list(tmp_path.rglob("*.code"))


def several_callers(package, ways):
    """A kernel for each way to import and call `scale`, and a script that prints each result."""
    main = "import logging; logging.basicConfig(level=logging.INFO)\n"
    for number, (imports, call) in enumerate(ways):
        caller = CALLER.replace("from archie.callee import scale", imports)
        (package / f"caller{number}.py").write_text(caller.replace("scale(", f"{call}("))
        main += f"from archie.caller{number} import scaled; print(scaled(7), end='')\n"
    return main


def test_an_edit_is_noticed_however_it_is_imported(package, tmp_path):
    ways = [
        ("from .callee import scale", "scale"),
        ("from . import callee", "callee.scale"),
        ("import archie.callee as callee", "callee.scale"),
    ]
    main = several_callers(package, ways)
    assert run(package, tmp_path / "cache", main)[0] == 14_14_14
    (package / "callee.py").write_text(CALLEE.format(3))
    assert run(package, tmp_path / "cache", main)[0] == 21_21_21


def test_a_damaged_file_is_compiled_again_and_replaced(package, tmp_path):
    main = several_callers(package, [("from .callee import scale", "scale")] * 2)
    run(package, tmp_path / "cache", main)
    emptied, altered = tmp_path.rglob("*.code")
    emptied.write_bytes(b"")
    code = altered.read_bytes()
    altered.write_bytes(code[:99] + b"?!" + code[101:])
    result, said = run(package, tmp_path / "cache", main)
    assert (result, said.count("Compiling")) == (14_14, 2)
    assert run(package, tmp_path / "cache", main) == (14_14, "")


def test_a_full_disk_only_costs_time_and_leaves_no_part_of_a_file(package, tmp_path):
    pytest.importorskip("resource")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    result, said = run(package, tmp_path / "cache", limit + MAIN)
    assert result == 14
    assert "compiled code is not kept" in said
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


def test_only_our_own_unused_folders_are_removed(package, tmp_path):
    names = ("archie.old-" + "0" * 16, "archie.recent-" + "0" * 16, "holiday-photos")
    folders = [tmp_path / "cache" / name for name in names]
    for folder in folders:
        folder.mkdir(parents=True)
        if "recent" not in folder.name:
            os.utime(folder, (0, 0))
    run(package, tmp_path / "cache")
    assert [folder.exists() for folder in folders] == [False, True, True]


def test_a_hand_is_dealt_with_numba_switched_off(tmp_path):
    main = "import archie; print(int(archie.Deal(archie.Rules(), [50, 50], seed=1).cards(0)[0]))"
    dealt = archie.Deal(archie.Rules(), [50, 50], seed=1).cards(0)[0]
    assert run(tmp_path / "archie", tmp_path, main, NUMBA_DISABLE_JIT="1")[0] == dealt


@kernel.brief
def add_to_first(numbers, number):
    return numbers[0] + number


def test_a_brief_kernel_is_not_narrowed_by_its_first_call():
    numbers = np.array([1], np.int64)
    assert add_to_first(numbers, np.int8(2)) == 3
    assert add_to_first(numbers, 2**40) == 2**40 + 1


def test_a_brief_kernel_reads_each_argument_as_what_it_is():
    assert add_to_first(np.array([1], np.int64), 2) == 3
    assert add_to_first(np.array([1.5]), 2) == 3.5
