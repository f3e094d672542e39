"""Two ways to spare the tests work. `thrift.py [hasty] serve` is `archie serve` with them."""

import hashlib
import os
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

from archie.cfr.solver import Solver
from archie.cli import main
from archie.kernel import compiler
from archie.search import openings
from archie.search.once import Once


def take_turns():
    """While one process compiles a kernel or solves a first round, others wait to read it."""

    def turn(name):
        return FileLock(Path(os.environ["ARCHIE_TEST_LOCKS"], hashlib.sha256(name).hexdigest()))

    def compile_in_turn(dispatcher, signature):
        name = f"{dispatcher.py_func.__module__}.{dispatcher.py_func.__name__}"
        # Numba's lock comes first, as it does where one kernel's compiling starts another's.
        with compiler.compiler_lock.global_compiler_lock, turn(name.encode()):
            return compile_(dispatcher, signature)

    def kept_in_turn(opening, root):
        with turn(root):
            return kept(opening, root)

    compile_, kept = compiler._Dispatcher.compile, openings._kept
    compiler._Dispatcher.compile, openings._kept = compile_in_turn, kept_in_turn


def hurry(change, folder):
    """Make solves small and skip most of their sweeps. `change` is `setattr` or the like."""

    def sweep(solver, times=1):
        for _ in range(times):
            if solver.sweeps % 17 < 2:
                in_full(solver)
            else:
                solver.sweeps += 1

    in_full, grow = Solver.sweep, Solver.grow
    change(Solver, "grow", lambda solver, size: grow(solver, min(size, 300)))
    change(Solver, "sweep", sweep)
    change(openings, "_tables", Once(6))
    change(openings, "folder_for", lambda _: folder)


if __name__ == "__main__":
    take_turns()
    if sys.argv[1] == "hasty":
        del sys.argv[1]
        hurry(setattr, Path(tempfile.mkdtemp(dir=os.environ["ARCHIE_TEST_LOCKS"])))
    sys.exit(main())
