"""Set Archie up in .venv and run it, the same way on Windows, macOS and Linux.

python run.py            open the card room
python run.py play       any `archie` command, with its flags
python run.py test       run the tests, with any of pytest's flags
"""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Each extra holds the one before it.
EXTRAS = {"play": ("play", "test", "lint", "bench"), "test": ("test", "lint", "bench")}


def install(extra):
    """Install the versions that are tested, unless they are there already."""
    recipe = ("run.py", "pyproject.toml", "constraints.txt")
    changed = max((ROOT / name).stat().st_mtime for name in recipe)
    marks = [VENV / f"installed-{name}" for name in EXTRAS.get(extra, [extra])]
    if any(mark.exists() and mark.stat().st_mtime >= changed for mark in marks):
        return
    print("Installing into .venv. This happens once.", flush=True)
    if not any(PYTHON.parent.glob("pip*")):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    project = "." if extra == "play" else f".[{extra}]"
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--constraint", "constraints.txt", "--editable", project], cwd=ROOT):
        sys.exit("Archie could not be installed; pip's reasons are above.")
    # pip names the source by its full path, in UTF-8, which Python may read in the locale's
    # encoding. A relative path has no accent to get wrong.
    for pointer in VENV.glob("**/site-packages/*archie_poker.pth"):
        pointer.write_text(
            os.path.relpath(ROOT / "src", pointer.parent.resolve()), encoding="ascii"
        )
    marks[0].touch()


def run(*words, **options):
    # Ctrl-C reaches the child too, and it decides when to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    child = subprocess.Popen([PYTHON, "-m", *words], **options)
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    return child.wait()


def main(words):
    if sys.version_info < (3, 11):  # noqa: UP036  (older ones must get this far)
        return "Archie needs Python 3.11 or later."
    if words[:1] == ["install"]:
        return install(words[1] if words[1:] else "play")
    if words[:1] == ["test"]:
        install("test")
        spread = ["--numprocesses", "auto", "--maxprocesses", "4", "--dist", "loadfile"]
        return run("pytest", *spread, "--no-loadscope-reorder", *words[1:], cwd=ROOT)
    install("play")
    return run("archie", *words)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
