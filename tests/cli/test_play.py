import io
import re
import signal
import subprocess
import sys

import pytest
from dealing import WSOP, act

from archie import ArchieError, CheckOrCall, Deal, Discard, Fold, RaiseTo, Rules
from archie.cli.typed import question, read_move
from archie.history import HandStore, StorageError

MINE = "KcKd9h7s2d"


def read(text, deal):
    return read_move(text, deal.view(deal.to_act), deal.cards(deal.to_act))


def betting(rules=WSOP):
    return Deal(rules, [200, 200], hands=[None, MINE], seed=1)


def drawing():
    return act(betting(), "c c pat")


@pytest.fixture
def play(cli, monkeypatch):
    def run(lines, *flags):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines) + "\n"))
        quick = [] if "--bot" in flags else ["--bot", "expert"]
        return cli("play", "--seed", 1, *quick, *flags)

    return run


@pytest.mark.parametrize(
    "text",
    ["345", "3 4 5", "5,4,3", "9h7s2d", "2D 7♠ 9h", "throw 9h 7s 2d", "keep Kc Kd", "keep 12"],
)
def test_discards_by_card_or_position(text):
    assert read(text, drawing()) == Discard("9h7s2d")


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("F", Fold()),
        ("call", CheckOrCall()),
        ("raise to 25", RaiseTo(25)),
        ("r25", RaiseTo(25)),
        ("25", RaiseTo(25)),
        ("pot", RaiseTo(30)),
        ("half", RaiseTo(20)),
        ("all in", RaiseTo(200)),
    ],
)
def test_bets_as_typed(text, action):
    assert read(text, betting(Rules(betting="pot-limit"))) == action


@pytest.mark.parametrize(
    ("text", "deal", "cause"),
    [
        ("check", betting, "5 to call"),
        ("r", lambda: betting(Rules(betting="no-limit")), "from 20 to 200"),
        ("banana", betting, "'banana' is not a move"),
        ("6", drawing, "no position 6"),
        ("1 1", drawing, "Kc appears twice"),
        ("Ah", drawing, "do not hold Ah"),
        ("keep", drawing, "name some cards"),
    ],
)
def test_a_typo_is_explained(text, deal, cause):
    with pytest.raises(ArchieError, match=cause):
        read(text, deal())


def test_the_question_lists_the_legal_moves():
    assert question(betting().view(1)) == "(f)old, (c)all 5, (r)aise to 20?"
    assert question(act(drawing(), "pat").view(0)) == "(c)heck, (b)et 10?"


def test_a_hand_from_the_blinds_to_the_showdown(play):
    lines = ["oops", "", "?", "c", "9", "1 2", "c", "p", "c", "5", "c"]
    ran = play(lines, "--players", 3, "--bot", "caller", "--hands", 1)
    assert (ran.status, ran.out.count("Sorry")) == (0, 2)
    for said in ("Your discards", "2-pat-1", "Showdown", "Pot: 30", "after 1 finished hand."):
        assert said in ran.out
    with HandStore() as store:
        (stored,) = store.recent(5)
    hand = stored.history.replay()
    assert hand.draw_counts(stored.history.hero) == (2, 0, 1)
    assert f"You have {1000 + stored.net:,}" in ran.out
    before_showdown = ran.out.partition("Showdown")[0]
    assert not any(card.pretty in before_showdown for card in hand.cards(1) + hand.cards(2))


@pytest.mark.parametrize("flags", [[], ["--betting=no-limit", "--nobody-qualifies=carry-over"]])
def test_the_button_moves_and_broke_players_buy_in_again(play, tmp_path, flags):
    flags = [*flags, "--hands", 12, "--stack", 20, "--bot", "caller", "--data", tmp_path]
    ran = play(["c", "p"] * 400, *flags)
    assert "in again for 20" in ran.out
    blinds = re.findall(r"(\w+) posts? the big blind", ran.out)
    assert blinds == ["A", "B", "C", "D", "E", "You"] * 2
    with HandStore(tmp_path) as store:
        assert store.count() == 12


def test_your_own_bot_can_be_the_opponent(play, tmp_path):
    source = "import archie\nclass Shy:\n    def act(self, view): return archie.Fold()\n"
    source += "    def hand_over(self, view): print('Bye from', view.seat)"
    (tmp_path / "shy.py").write_text(source)
    ran = play(["c"], "--bot", tmp_path / "shy.py", "--hands", 1)
    assert "You leave up 10" in ran.out
    assert ran.out.count("Bye from") == 5


def test_the_table_says_when_the_expert_is_not_one(play):
    assert "plays as basic" in play(["q"], "--betting", "pot-limit").out


def test_a_hint_names_a_move_and_does_not_make_it(play):
    flags = "--players", 2, "--bot", "caller", "--hands", 1
    moves = ["c", "p"] * 3 + ["c"]
    hinted = play(["h", "c", "Hint", *moves[1:]], *flags).out
    bet, draw = re.findall(r"Hint: (.*)\n  \S", hinted)
    assert re.match("(Toss-up: )?(Fold|Check|Call|Bet|Raise)", bet)
    assert re.match("(Toss-up: )?(Draw|Stand pat)", draw)
    assert hinted.splitlines()[-1] == play(moves, *flags).out.splitlines()[-1]


def test_master_is_the_usual_opponent_and_a_table_can_be_mixed(cli, play, monkeypatch):
    monkeypatch.setattr("archie.kernel.ahead.is_compiling", lambda step: True)
    monkeypatch.setattr(sys, "stdin", io.StringIO("q\n"))
    shown = cli("play", "--players", 2).out
    assert "Master A" in shown
    assert "still compiling" in shown
    shown = play(["q"], "--bot", "loose", "--bot", "Never Bluffs", "--players", 4).out
    assert all(name in shown for name in ("Loose A", "Never-bluffs B", "Loose C"))
    assert "--players 3" in play([], "--bot", "loose", "--bot", "tight", "--players", 2).err


def test_a_game_with_cents_is_shown_and_typed_in_cents(play):
    flags = "--stakes", "0.25/0.50", "--betting", "no-limit", "--stack", 20, "--players", 2
    shown = play(["r 1.5", "q"], *flags, "--bot", "caller").out
    for said in ("(c)all 0.25, (r)aise to 1.00-20.00?", "You raise to 1.50", "Pot 3.00", "18.50"):
        assert said in shown


def test_with_no_blinds_the_button_moves_and_the_first_round_is_checked(play):
    flags = "--ante", 2, "--small-blind", 0, "--big-blind", 0, "--players", 3, "--hands", 3
    shown = play(["c", "p"] * 20, *flags, "--bot", "caller").out
    assert (shown.count("the ante, 2"), shown.count("Pot: 6")) == (9, 3)
    assert len(set(re.findall(r"(\w+) \(button\)", shown))) == 3


def test_a_full_disk_shows_the_result_and_then_the_error(play, monkeypatch):
    def full(*_, **__):
        raise StorageError("the disk is full")

    monkeypatch.setattr(HandStore, "add", full)
    ran = play(["c", "p"] * 4, "--players", 2, "--bot", "caller")
    assert (ran.status, ran.err.splitlines()[-1]) == (1, "archie: the disk is full")
    assert "Showdown" in ran.out
    assert "after 1 finished hand" in ran.out


def test_the_end_of_input_leaves_cleanly(play):
    ran = play([])
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "You leave even after 0 finished hands.")


def test_a_second_process_needs_no_compiling_and_leaves_cleanly_on_ctrl_c(play):
    lines = ["c", "p"] * 30
    first = play(lines, "--hands", 1).out
    # Only the first hand's moves, since a later hand could need another kernel.
    moves = lines[: len(lines) - len(sys.stdin.readlines())]
    game = subprocess.Popen(
        [sys.executable, "-m", "archie", "play", "--seed", "1", "--bot", "expert"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        # A shell's background jobs, such as a CI run, inherit an order to ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    with game:
        game.stdin.writelines(f"{move}\n" for move in moves)
        game.stdin.flush()
        shown = next(line for line in game.stdout if "You have" in line)
        game.send_signal(signal.SIGINT)
        assert "You leave" in game.stdout.read()
        assert (game.wait(), game.stderr.read()) == (0, "")
    assert shown.partition(".")[0] in first


def test_a_hand_can_be_reviewed_before_the_next(play):
    shown = play(["f", "v", "q"], "--players", 2).out
    assert "Hand 1, You, at a tough table. A big bet is 20." in shown
    assert "after 1 finished hand." in shown
