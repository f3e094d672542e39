import pytest

LOW, KINGS = "8c5d3h2sAc", "KcKd7h4s2d"


def test_a_spot_gives_the_same_figures_each_time(host):
    spot = {"hands": ["2h3h4c6s8c", "99"], "draws": 2, "dead": "Kd", "rules": {"preset": "barge"}}
    advice = host.post("/api/study/draw", json=spot).json()
    assert advice["options"][0]["action"] == "stand pat"
    assert host.post("/api/study/draw", json=spot).json() == advice


def test_a_bad_range_is_named(host):
    answer = host.post("/api/study/equity", json={"hands": ["99", "KK,banana"]})
    assert answer.status_code == 400
    assert "banana" in answer.json()["detail"]


def test_the_referee_pays_by_the_chip(host):
    showdown = {"hands": ["8c5d3h2sAc", "KcKd7h4s2d", "fold"], "paid": [40, 40, 5]}
    ruling = host.post("/api/study/referee", json=showdown).json()
    assert ruling["verdict"]["summary"] == "Seat 1 gets 42; Seat 2 gets 43."


def test_a_guest_cannot_study(guest):
    assert guest.post("/api/study/equity", json={"hands": ["99", "KK"]}).status_code == 403


@pytest.mark.parametrize(
    ("tool", "question", "cause"),
    [
        ("referee", {"hands": [LOW, "", KINGS, "fold"]}, "seat 2 is empty"),
        ("referee", {"hands": ["8c5d3h2s", "Ac", KINGS]}, "seat 1: a hand has five cards"),
        (
            "referee",
            {"hands": [LOW, "fold", "AcKd7h4s2d"]},
            "Ac appears twice, in seat 1 and seat 3",
        ),
        ("referee", {"hands": [LOW, KINGS], "paid": ["40", ""]}, "what seat 2 put in"),
        ("referee", {"hands": [LOW, KINGS], "pot": "lots"}, "the pot must be"),
        ("draw", {"hands": ["", ""]}, "your hand is empty"),
        ("draw", {"hands": [LOW, "", "AKs"]}, "opponent 2: 'AKs'"),
        ("draw", {"hands": [LOW], "dead": "Kd, Ac"}, "in your hand and the dead cards"),
        ("equity", {"hands": ["99", " "]}, "player 2 is empty"),
        ("equity", {"hands": [f"pat:{LOW}", "AcAd"]}, "Ac appears twice, in player 1 and player 2"),
        ("equity", {"hands": ["99", "KK"], "dead": "Kx"}, "the dead cards: 'Kx' is not a card"),
    ],
)
def test_an_error_names_its_box(host, tool, question, cause):
    answer = host.post(f"/api/study/{tool}", json=question)
    assert answer.status_code == 400
    assert cause in answer.json()["detail"]


def test_the_referee_counts_cents(host):
    ruling = host.post("/api/study/referee", json={"hands": [LOW, KINGS], "pot": "$8.25"}).json()
    assert ruling["verdict"]["summary"] == "Seat 1 gets 4.12; Seat 2 gets 4.13."
