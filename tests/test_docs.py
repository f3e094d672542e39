"""The examples in the README and the manual run, and their links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import archie

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
OPTIONS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def pages_with(text):
    found = [page for page in PAGES if text in page.read_text(encoding="utf-8")]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


@pages_with(">>>")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A closing fence ends an example's output, as a blank line does.
    text = re.sub(r"(?m)^ *```.*$", "", page.read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=OPTIONS).run(examples).failed == 0


@pages_with("$ archie showdown")
def test_showdown_examples(page, cli):
    text = page.read_text(encoding="utf-8")
    for command, printed in re.findall(r"(?ms)^\$ archie (showdown .*?)$(.*?)^(?=\$|```)", text):
        ran = cli(*shlex.split(command))
        assert doctest.OutputChecker().check_output(printed, ran.out + ran.err, OPTIONS), ran


@pages_with("](")
def test_links(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
    for name, anchor in links:
        target = page.parent / (name or page.name)
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\]\((docs/\w+\.md)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert {ROOT / name for name in linked} == set((ROOT / "docs").glob("*.md"))


def test_the_changelog_starts_with_this_version():
    versions = re.findall(r"(?m)^## (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))
    assert versions[0] == archie.__version__
