import pytest

import archie
from archie.history import HandHistory, phh

LINE = "I'm BTN with As2d3c4hKs: BTN raises, BB calls / BB draws 3"


def test_a_line_with_cards_prices_each_move(cli):
    printed = cli("spot", LINE).out
    assert printed.startswith(f"6 players, {LINE}\n")
    assert "Draw 1, throwing Ks" in printed
    assert "Beats your high" in printed
    report = cli("spot", *LINE.split(), "--json").json
    assert report["moves"][0]["ply"]["discard"] == ["Ks"]
    assert sum(move["chance"] for move in report["moves"]) == pytest.approx(1)


def test_a_line_without_cards_is_a_chart(cli):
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
    assert report["opponents"][0]["styles"]["loose"] == 1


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
