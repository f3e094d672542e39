import pickle
import sys

import pytest

from archie import CheckOrCall, Deal, Discard, RaiseTo, Rules
from archie.bots import custom
from archie.bots.custom import BotError

PLAIN = "class Mine:\n    def act(self, view):\n        return 'café'\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    return tmp_path


class Does:
    def __init__(self, deed):
        self.act = deed


@pytest.mark.parametrize("text", ["own_bot.py:Mine", " ./own_bot.py ", "own_bot:Mine"])
def test_a_bot_is_found_by_file_or_module_and_survives_pickling(folder, text):
    (folder / "own_bot.py").write_text(PLAIN, encoding="utf-8-sig", newline="\r\n")
    kind = pickle.loads(pickle.dumps(custom.find(text)))
    assert (kind.name, kind(Rules()).act(None)) == ("Mine", "café")


def test_a_file_may_import_its_neighbours_and_hides_no_module(folder):
    (folder / "my bots").mkdir()
    (folder / "my bots" / "neighbour_of_a_bot.py").write_text("ANSWER = 42")
    (folder / "my bots" / "random.py").write_text(
        "from __future__ import annotations\n"
        "import dataclasses, random, neighbour_of_a_bot\n"
        "@dataclasses.dataclass\n"
        "class Mine:\n"
        "    rules: object\n"
        "    seed: int\n"
        "    def act(self, view): return random.choice([neighbour_of_a_bot.ANSWER])\n"
    )
    bot = custom.find("my bots/random.py")(Rules(ante=1), 7)
    assert (bot.rules.ante, bot.seed, bot.act(None)) == (1, 7, 42)


def test_an_edited_file_is_read_again(folder):
    for word in ("one", "two"):
        (folder / "bot.py").write_text(PLAIN.replace("café", word))
        assert custom.find("bot.py")(Rules()).act(None) == word


@pytest.mark.parametrize(
    ("source", "text", "cause"),
    [
        ("", "missing.py:Mine", "there is no file .*missing.py"),
        ("", "no_such_module:Mine", "No module named 'no_such_module'"),
        ("", "basic", "does not name a bot's class"),
        ("", "bot.py", "defines no bot"),
        (PLAIN, "bot.py:mine", "has no mine: choose Mine"),
        (PLAIN + "class Other(Mine): pass", "bot.py", "several bots.*Mine, Other"),
        ("class Mine: pass", "bot.py:Mine", "must be a class with `act"),
        ("class Mine(:", "bot.py:Mine", "(?s)line 1.*SyntaxError"),
        ("raise SystemExit(3)", "bot.py:Mine", "SystemExit: 3"),
        (PLAIN + "    def __init__(self, depth): pass", "bot.py", "(?s)could not be made.*depth"),
    ],
)
def test_a_bot_that_cannot_be_loaded_says_why(folder, source, text, cause):
    (folder / "bot.py").write_text(source, encoding="utf-8")
    with pytest.raises(BotError, match=cause):
        custom.find(text)(Rules())


@pytest.mark.parametrize(
    ("text", "is_custom"),
    [("expert", False), (r"C:\runs\a.npz", False), (r"C:\bots\a.py", True), ("a.b:C", True)],
)
def test_custom_bots_are_told_from_built_in_ones(text, is_custom):
    assert custom.is_custom(text) == is_custom


@pytest.mark.parametrize(
    ("deed", "cause"),
    [
        (lambda view: RaiseTo(25), "acted illegally: .*20, not 25"),
        (lambda view: Discard(), "acted illegally: .*bet, not draw"),
        (lambda view: None, "None is not an action"),
        (lambda view: view.cards[9], "(?s)raised an error.*test_custom.py.*IndexError"),
        (lambda view: sys.exit(), "SystemExit"),
    ],
)
def test_a_failure_is_reported_with_the_hand_as_the_bot_saw_it(deed, cause):
    deal = Deal(Rules(), [200, 200], hands=["5c4d3h2sAc", "KcKd9h7s2d"])
    before = deal.events
    with pytest.raises(BotError, match=cause) as caught:
        custom.take_turn(Does(deed), "Mine", deal)
    report = str(caught.value)
    assert "Kc Kd 9h 7s 2d" in report
    assert "Fold(), CheckOrCall(), RaiseTo(20)" in report
    assert "5c" not in report
    assert deal.events == before


def test_a_legal_action_is_taken():
    deal = Deal(Rules(), [200, 200], seed=1)
    custom.take_turn(Does(lambda view: CheckOrCall()), "Mine", deal)
    assert deal.stacks == [190, 190]
