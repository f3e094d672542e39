import re

import pytest

CARD = re.compile(r'"([2-9TJQKA][cdhs])"')


def test_playing_on_sends_no_card_of_an_opponent_before_the_showdown(host):
    line = "heads-up, I'm BB with 7s5d4c3h2s: r c / pat 1 / x x / pat 1 / x x"
    answer = host.post(
        "/api/explorer/games", json={"line": line, "marks": [{"seat": 1, "style": "loose"}]}
    )
    while not (game := answer.json())["is_over"]:
        assert set(CARD.findall(answer.text)) == {"7s", "5d", "4c", "3h", "2s"}
        assert not re.search("[♠♥♦♣]|dealt [2-9TJQKA][cdhs]", answer.text)
        ply = {"discard": []} if game["drawn"]["scene"]["drawing"] else {"bet": 0}
        url = f"/api/explorer/games/{game['id']}"
        assert host.post(url, json={"ply": None if game["is_my_turn"] else ply}).status_code == 400
        answer = host.post(url, json={"ply": ply if game["is_my_turn"] else None})
    assert len(set(CARD.findall(answer.text))) == 10
    assert "BTN+shows" in game["review"]
    assert "loose" in game["review"]


@pytest.mark.parametrize(
    ("route", "body", "error"),
    [
        ("board", {"line": "CO raises, BTN checks"}, "BTN checks"),
        ("board", {"line": "x" * 5000}, "line"),
        ("ranges", {"line": "HU r f"}, "over"),
        ("ranges", {"marks": [{"seat": 9}]}, "a marked seat"),
        ("ranges", {"marks": [{"seat": 1, "style": "wild"}]}, "not a style"),
        ("ranges", {"table": "wild"}, "table"),
        ("mine", {"line": "CO raises"}, "whose turn it is"),
        ("move", {"ply": {}}, "a move is"),
        ("hero", {"line": "HU", "seat": 4, "cards": "A2345"}, "the seat"),
        ("hero", {"seat": 4, "cards": "A234"}, "five cards"),
        ("hero", {"seat": 4, "cards": "AAAAA"}, "only four"),
        ("hero", {"seat": None, "catch": True}, "seat"),
        ("table", {"rules": {}, "stacks": ["lots", ""]}, "a stack"),
        ("duel", {"ranges": ["2346", "99"], "pot": "100", "draws": 0}, "fewer than five"),
        ("games", {"line": "HU r f"}, "the betting is over"),
        ("games/gone", {}, "no longer in play"),
    ],
)
def test_bad_questions_are_refused_with_the_reason(host, route, body, error):
    answer = host.post(f"/api/explorer/{route}", json=body)
    assert 400 <= answer.status_code < 500
    assert error in answer.json()["detail"]
