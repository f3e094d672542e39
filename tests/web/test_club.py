"""The club: who is in it, what a member has, and what nobody else can see of it."""

import asyncio
import threading
import time

import planted
from history.samples import CASINO
from visiting import deal, fold, seat, tell

PRACTICE = {"practice": True, "name": "Practice", "bots": "caller", "seats": 2}
SHOWDOWN = {"hands": ["AsKsQsJsTs", "2c3d4h5s7c"]}


def invitation(host):
    return host.get("/api/club/invitation").json()["link"].rpartition("/")[2]


def members(host):
    return [listed["name"] for listed in host.get("/api/club").json()["members"]]


def tables(client):
    return [table["name"] for table in client.get("/api/tables").json()["tables"]]


def upload(client):
    return client.post("/api/hands/import", content=CASINO)


def answer_a_drill(client):
    question = client.post("/api/drills/next", json={"kind": "showdown"}).json()["question"]
    client.post(f"/api/drills/{question['id']}/answer", json={"attempt": 0, "winners": {}})


def progress(client):
    mine = client.get("/api/me/progress").json()
    return client.get("/api/hands").json()["total"], mine["answers"]


def test_only_the_clubs_own_link_makes_a_member(host, guest, member):
    old = invitation(host)
    bob = member("Bob")
    host.post("/api/club/replace-invitation")
    for secret in (guest.table, old):
        assert guest.get(f"/join/{secret}").status_code == 403
        arrival = {"invitation": secret, "name": "Cy"}
        assert guest.post("/api/club/join", json=arrival).status_code == 403
    arrival = {"invitation": invitation(host), "name": " BOB"}
    assert "already called" in guest.post("/api/club/join", json=arrival).text
    assert "already called" in tell(guest, guest.table, {"do": "sit", "name": "bob"})
    assert (members(host), bob.get(f"/join/{old}").url.path) == (["Bob"], "/")
    for url in ("/api/club", "/api/club/invitation"):
        assert bob.get(url).status_code == 403
    for url in ("remove", "replace-invitation", "members-host"):
        assert bob.post(f"/api/club/{url}", json={"name": "Bob", "on": True}).status_code == 403


def test_a_member_has_their_own_hands_drills_and_practice_and_nobody_elses(app, host, member):
    bob, cy = member("Bob"), member("Cy")
    assert upload(bob).is_success
    answer_a_drill(bob)
    practice = bob.post("/api/tables", json=PRACTICE).json()["id"]
    assert (progress(bob), tables(bob), tell(bob, practice)["you"]["host"]) == (
        (1, 1),
        ["Practice"],
        True,
    )
    assert bob.post("/api/study/referee", json=SHOWDOWN).is_success
    for other in (host, cy):
        assert (progress(other), tables(other)) == ((0, 0), [])
        for url in ("/api/hands/1", "/api/explorer/hands/1", f"/api/tables/{practice}/ledger"):
            assert other.get(url).status_code == 404


def test_a_member_drills_their_own_mistakes(app, host, member):
    bob = member("Bob")
    hand = app.state.hands.add(planted.history(planted.folded_wheel()), owner=bob.player)
    bob.post(f"/api/review/{hand}", json={})
    asked = [c.post("/api/drills/next", json={"kind": "mine"}).json() for c in (bob, host)]
    assert (asked[0]["question"]["hand_id"], asked[1]["question"]) == (hand, None)


def test_members_see_the_clubs_tables_and_run_their_own_if_allowed(host, member):
    bob, cy = member("Bob"), member("Cy")
    for name, club in (("Friday", True), ("Work", False)):
        host.post("/api/tables", json={"name": name, "club": club, "season": f"{name}s"})
    assert (tables(bob), bob.post("/api/tables", json={}).status_code) == (["Friday"], 403)
    host.post("/api/club/members-host", json={"on": True})
    form = {"name": "Bob's", "season": "Works", "club": False}
    table = bob.post("/api/tables", json=form).json()["id"]
    assert tables(cy) == ["Bob's", "Friday"]
    assert tell(bob, table, {"do": "locked", "on": True})["table"]["season"] == "Fridays"
    assert "only the host" in tell(cy, table, {"do": "end"})
    assert "only the host of the club" in tell(bob, table, {"do": "season", "name": "Works"})
    assert tell(host, table, {"do": "end"})["table"]["ended"]


def test_nobody_gets_advice_while_holding_live_cards_against_people(app, host, member):
    def statuses(client):
        return {
            client.post("/api/study/referee", json=SHOWDOWN).status_code,
            client.post("/api/drills/next", json={"kind": "showdown"}).status_code,
            upload(client).status_code,
        }

    bob, cy = member("Bob"), member("Cy")
    deal(app, host, table := seat(host, bob))
    assert [statuses(client) for client in (host, bob, cy)] == [{403}, {403}, {200}]
    fold(table, host, bob)
    assert statuses(host) == statuses(bob) == {200}


def test_a_member_whose_device_is_lost_asks_back_in_and_keeps_everything(app, host, member, device):
    bob, phone = member("Bob"), device()
    deal(app, host, table := seat(host, bob))
    fold(table, host, bob)
    answer_a_drill(bob)
    bob.post("/api/tables", json=PRACTICE)
    before = progress(bob), sorted(tables(bob)), host.get(f"/api/tables/{table}/season").json()
    phone.get(f"/join/{invitation(host)}")
    phone.post("/api/club/return", json={"invitation": invitation(host), "name": "bob"})
    ((code, words),) = host.get("/api/club").json()["requests"]
    assert (phone.get("/api/me").json()["request"], "the membership" in words) == (code, True)
    assert phone.post("/api/club/answer", json={"code": code, "yes": True}).status_code == 403
    host.post("/api/club/answer", json={"code": code, "yes": True})
    after = progress(phone), sorted(tables(phone)), host.get(f"/api/tables/{table}/season").json()
    assert after == before
    assert (bob.get("/api/me").json()["member"], bob.get("/api/hands").json()["total"]) == (
        False,
        0,
    )


def test_a_member_who_is_removed_loses_the_club_and_keeps_their_hands(host, member):
    bob, old = member("Bob"), invitation(host)
    upload(bob)
    table, other = seat(host, bob), host.post("/api/tables", json={}).json()["id"]
    practice = bob.post("/api/tables", json=PRACTICE).json()["id"]
    host.post("/api/club/remove", json={"name": "bob"})
    assert (members(host), invitation(host) != old) == ([], True)
    assert (tell(bob, table)["you"]["chair"], tell(bob, practice)["table"]["ended"]) == (None, True)
    assert "removed from the club" in tell(bob, table, {"do": "sit", "name": "Bob"})
    assert bob.get(f"/api/tables/{other}/ledger").status_code == 404
    assert (bob.get("/api/tables").status_code, bob.get("/api/hands").json()["total"]) == (403, 1)
    assert member("Bob", bob).get(f"/api/tables/{other}/ledger").is_success


def test_deleting_a_members_data_leaves_only_the_shared_ledger(app, host, member, tmp_path):
    bob = member("Bob")
    deal(app, host, table := seat(host, bob))
    fold(table, host, bob)
    bob.post("/api/hands/import", content=CASINO.replace("\n", "\nvenue = 'Hideaway'\n", 1))
    answer_a_drill(bob)
    bob.post("/api/tables", json=PRACTICE | {"name": "Hideaway"})
    assert progress(bob) == (2, 1)
    assert "leave it first" in bob.post("/api/me/forget").text
    nets = tell(bob, table, {"do": "leave"})["table"]["nets"]
    assert bob.post("/api/me/forget").is_success
    assert (members(host), bob.get("/api/hands").json()["total"]) == ([], 0)
    assert (tell(host, table)["table"]["nets"], progress(host)) == (nets, (1, 0))
    assert not list(tmp_path.glob("members/*"))
    assert not any(b"Hideaway" in file.read_bytes() for file in tmp_path.glob("*.sqlite3*"))


def test_a_members_hands_tables_and_requests_have_limits(host, member, monkeypatch):
    monkeypatch.setattr("archie.web.dependencies.MAX_STORED_HANDS", 1)
    monkeypatch.setattr("archie.room.room.MAX_MEMBERS_TABLES", 1)
    bob = member("Bob")
    host.post("/api/club/members-host", json={"on": True})
    assert [bob.post("/api/tables", json={}).status_code for _ in range(2)] == [200, 400]
    assert [upload(client).status_code for client in (bob, bob, host, host)] == [200, 403, 200, 200]
    assert "delete some first" in bob.post("/api/tables", json=PRACTICE).text
    monkeypatch.setattr("archie.web.heavy.BURST", 3)
    monkeypatch.setattr("archie.web.heavy.REQUESTS_A_SECOND", 0)
    cy = member("Cy")
    assert [cy.get("/api/me").status_code for _ in range(3)] == [200, 200, 429]


def test_one_members_endless_questions_leave_room_for_anothers(member, monkeypatch):
    def rows_of(hand, rules):
        began.set()
        while hand == "endless":
            time.sleep(0.01)
        return [7]

    def ask(client, hand):
        answers.append(client.get("/api/charts/rows", params={"hand": hand}).text)

    began, answers = threading.Event(), []
    monkeypatch.setattr("archie.web.charts.rows_of", rows_of)
    monkeypatch.setattr("archie.web.heavy.cores", lambda: 2)
    monkeypatch.setattr("archie.web.heavy.MAX_SECONDS", 1)
    bob, cy = member("Bob"), member("Cy")
    askers = [threading.Thread(target=ask, args=(bob, "endless")) for _ in range(2)]
    for asker in askers:
        asker.start()
    began.wait()
    ask(cy, "quick")
    for asker in askers:
        asker.join()
    assert ["a question may take" in answer for answer in answers] == [False, True, True]


def test_a_question_stops_when_its_asker_has_gone(app, host, monkeypatch):
    def rows_of(hand, rules):
        try:
            began.set()
            while True:
                time.sleep(0.01)
        finally:
            stopped.set()

    async def receive():
        await asyncio.to_thread(began.wait)
        return {"type": "http.disconnect"}

    async def send(message):
        pass

    began, stopped = threading.Event(), threading.Event()
    monkeypatch.setattr("archie.web.charts.rows_of", rows_of)
    headers = [(b"host", b"localhost"), (b"cookie", "=".join(*host.cookies.items()).encode())]
    request = {"type": "http", "method": "GET", "path": "/api/charts/rows", "headers": headers}
    host.portal.call(app, request | {"query_string": b"hand=AK"}, receive, send)
    assert stopped.wait(60)
