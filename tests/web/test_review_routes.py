import planted


def test_a_review_is_recorded_and_its_mistake_can_be_retried(app, host):
    assert host.get("/api/review/latest").json() == {"id": None}
    hand_id = app.state.hands.add(planted.history(planted.folded_wheel()))
    review = host.post(f"/api/review/{hand_id}", json={}).json()
    mistake = review["mistakes"][-1]
    assert app.state.hands.mistakes()[-1][1].cost == mistake["cost"]

    def retry(**move):
        return host.post(f"/api/review/{hand_id}/retry", json={"decision": 9} | move)

    assert retry(bet=-1).json() == review["decisions"][9]["judgement"]
    assert not retry(bet=40).json()["played"]["mistake"]
    for move in (
        {},
        {"bet": 41},
        {"discard": []},
        {"bet": 0, "decision": 10},
        {"bet": 0, "seat": 5},
    ):
        assert retry(**move).status_code == 400
    assert retry(discard=["Kd"], decision=1).status_code == 400


def test_a_guest_reviews_only_their_own_hands_and_has_no_drills(app, guest):
    history = planted.history(planted.folded_wheel())
    hosts, own = app.state.hands.add(history), app.state.hands.add(history, owner=guest.player)
    assert guest.post(f"/api/review/{own}", json={}).json()["name"] == "Ann"
    assert not app.state.hands.mistakes()
    assert guest.post(f"/api/review/{hosts}", json={}).status_code == 404
    assert guest.get(f"/api/review/{hosts}/players").status_code == 404
    retry = {"decision": 0, "bet": 0}
    assert guest.post(f"/api/review/{hosts}/retry", json=retry).status_code == 404
    assert guest.post("/api/drills/next", json={}).status_code == 403


def test_a_drill_is_sent_without_its_answer(host):
    question = host.post("/api/drills/next", json={"kind": "showdown"}).json()["question"]
    assert set(question["showdown"]["hands"][0]) == {"seat", "name", "cards"}
    answer = {"attempt": 0, "winners": {"high": [9]}}
    result = host.post(f"/api/drills/{question['id']}/answer", json=answer).json()
    assert not result["marked"]["correct"]
    assert result["scores"]["showdown"] == {"answers": 1, "correct": 0, "learning": 1}
    assert host.post("/api/drills/next", json={"preset": "stud"}).status_code == 400


def test_every_browser_of_the_host_reviews_the_hosts_hands(app, stranger):
    hand_id = app.state.hands.add(planted.forgotten_card())
    assert stranger.post(f"/api/review/{hand_id}", json={}).status_code == 403
    stranger.get(f"/host/{app.state.passes.key}")
    assert len(stranger.post(f"/api/review/{hand_id}", json={}).json()["skipped"]) == 2
