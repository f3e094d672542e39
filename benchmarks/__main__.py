"""Time Archie and print Markdown tables: `python -m benchmarks [AREA...]`."""

import argparse
import importlib
import os
import platform
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import peak_mb

_HEADS = ("Feature", "Interface", "Size", "Start", "Figure", "Peak memory", "Peer")


def main() -> int:
    modules = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    areas = [path.stem for path in modules if "\ndef rows(" in path.read_text(encoding="utf-8")]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=f"of {', '.join(areas)}")
    parser.add_argument("--here", choices=areas, help="run one area in this process, to profile it")
    arguments = parser.parse_args()
    if unknown := set(arguments.areas) - set(areas):
        parser.error(f"no such area: {', '.join(unknown)}; choose from {', '.join(areas)}")
    if arguments.here:
        _print_table(arguments.here)
        return 0
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    failed = [area for area in arguments.areas or areas if not _run_apart(area)]
    if failed:
        print(f"failed: {', '.join(failed)}", file=sys.stderr)
    return bool(failed)


def _run_apart(area: str) -> bool:
    """Each area has its own process, so that its peak memory is its own."""
    print(f"\n### {area.capitalize()}\n", flush=True)
    start = time.perf_counter()
    status = subprocess.call([sys.executable, "-m", "benchmarks", "--here", area])
    print(f"{area} took {time.perf_counter() - start:.0f} s", file=sys.stderr)
    return status == 0


def _print_table(area: str) -> None:
    _print_row(*_HEADS)
    _print_row(*["---"] * len(_HEADS))
    with tempfile.TemporaryDirectory(prefix="archie-bench-") as data:
        os.environ["ARCHIE_DATA"] = data
        os.environ["ARCHIE_REVIEWS"] = "paused"
        os.environ["ARCHIE_COMPILE_AHEAD"] = "0"
        for row in importlib.import_module(f"benchmarks.{area}").rows():
            memory = f"{row.peak_mb or peak_mb():,.0f} MB"
            what = (row.feature, row.interface, row.size, row.start)
            _print_row(*what, row.figure, memory, row.peer)


def _print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    sys.exit(main())
