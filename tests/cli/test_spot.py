import pytest

import archie
from archie.history import HandHistory, phh

LINE = "I'm BTN with As2d3c4hKs: BTN raises, BB calls / BB draws 3"


def test_a_line_with_cards_prices_each_move(cli):
    printed = cli("spot", LINE).out
    assert printed.startswith("Draw 1, throwing Ks. The outs are 16 for a low")
    assert f"\n6 players, {LINE}\n" in printed
    assert "Beats you now" in printed
    full = cli("spot", LINE, "--full").out
    assert "Beats your high" in full
    assert printed.count("throwing") < 8 < 30 <= full.count("throwing")
    assert len(printed.splitlines()) <= 24
    report = cli("spot", *LINE.split(), "--json").json
    assert report["moves"][0]["ply"]["discard"] == ["Ks"]
    assert sum(move["chance"] for move in report["moves"]) == pytest.approx(1)


def test_one_flag_marks_every_opponent_loose_unless_marked_otherwise(hasty, cli):
    def spot(*flags):
        return cli("spot", "I'm BTN with KK952: 2 limpers", *flags, "--json").json

    loose, others = spot("--table", "loose"), ("UTG", "HJ", "CO", "SB", "BB")
    assert loose["moves"][0]["label"] != "Fold"
    assert loose["address"].endswith("&table=loose")
    assert loose["moves"] == spot(*(f"--style={seat}=loose" for seat in others))["moves"]
    sound = spot("--table", "loose", *(f"--style={seat}=sound" for seat in others))
    assert sound["moves"] == spot()["moves"] != loose["moves"]


def test_more_effort_narrows_the_intervals_and_leaves_the_play(cli):
    usual, deeper = (cli("spot", LINE, "--effort", effort, "--json").json for effort in (1, 4))
    assert deeper["moves"][0]["chance"] == usual["moves"][0]["chance"]
    for figure in (
        lambda report: report["equity"],
        lambda report: report["moves"][0]["value"],
        lambda report: report["seats"][0]["doing"]["value"],
    ):
        assert figure(deeper)["ci95"] < 0.7 * figure(usual)["ci95"]


def test_a_line_without_cards_is_a_chart(cli):
    printed = cli("spot", "2 limpers, BTN to act").out
    assert printed.startswith("The whole range: ")
    assert len(printed.splitlines()) <= 40
    report = cli("spot", "UTG limps, HJ limps, BTN to act", "--rules", "barge", "--json").json
    mixes = {group["name"]: group["doing"]["mix"] for group in report["seats"][0]["groups"]}
    assert "barge rules" in report["line"]
    assert mixes["nothing"][0] > 0.9
    assert mixes["trips"][0] < 0.1


def test_an_unfinished_file_is_seen_from_the_seat_to_act(cli, tmp_path):
    deal = archie.Deal(archie.Rules(), [500, 500], hands=["9c9dKhQh2s", "As2d3c4h5s"])
    file = tmp_path / "hand.phh"
    file.write_text(phh.dumps(HandHistory.from_deal(deal, 1)), encoding="utf-8")
    report = cli("spot", file, "--style", "BB=loose", "--json").json
    assert report["line"] == "heads-up, stacks 500, I'm BTN with As2d3c4h5s"
    assert report["moves"][-1]["label"] == "Fold"
    assert "loose" in report["address"]


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ([], "give a hand"),
        (["CO raises, BTN checks"], "'BTN checks'"),
        (["HU r f"], "the betting is over"),
        (["missing.phh"], "missing.phh"),
        ([LINE, "--style", "BB=wild"], "'wild' is not a style"),
        ([LINE, "--style", "Ann=loose"], "has no Ann"),
        ([LINE, "--effort", "nan"], "--effort"),
    ],
)
def test_bad_spots_are_refused(cli, words, error):
    ran = cli("spot", *words)
    assert ran.status == 1
    assert error in ran.err
