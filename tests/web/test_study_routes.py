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
