import subprocess
import sys
import zipfile
from pathlib import Path

from archie.policies.shipped import GAMES

ROOT = Path(__file__).parent.parent


def test_a_wheel_carries_the_pages_the_strategies_and_the_type_marker(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        carried = set(archive.namelist())
    static = (ROOT / "src/archie/web/static").rglob("[!.]*.*")
    pages = {path.relative_to(ROOT / "src").as_posix() for path in static}
    strategies = {
        f"archie/policies/strategies/{game}-{seats}.npz" for game in GAMES for seats in (2, 7)
    }
    assert "archie/web/static/index.html" in pages
    assert {"archie/py.typed", *pages, *strategies} - carried == set()
