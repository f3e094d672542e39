"""Tables over real WebSockets, on one real server."""

import contextlib
import dataclasses
import json
import re
import time

import pytest
from serving import (
    Browser,
    Server,
    by_hosts_leave,
    by_personal_link,
    catch_up,
    join_the_club,
    next_to_act,
    on_disk,
    progress,
    seat_friends,
)
from websockets.exceptions import ConnectionClosed

from archie.cards.notation import plain
from archie.game.events import Dealt, Showed
from archie.history import phh

CARD = re.compile(r"(?<![\w.])(?:[2-9TJQKA][cdhs])+(?!\w)")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("live")
    (folder / "mybot.py").write_text(
        "import archie\nclass Folder:\n    def act(self, view):\n        return archie.Fold()\n"
    )
    with Server(folder, "--pace", 0, "--bot", f"{folder / 'mybot.py'}:Folder") as running:
        yield running


def cards_in(text):
    return {card for run in CARD.findall(plain(text)) for card in re.findall("..", run)}


def known_to(name, hand, moves=None):
    """The cards that a player had been dealt or shown, after so many moves of a hand."""
    seat = hand.names.index(name) if name in hand.names else None
    so_far = dataclasses.replace(hand, moves=hand.moves[:moves])
    return {
        str(card)
        for event in so_far.deal.events
        if isinstance(event, Showed) or (isinstance(event, Dealt) and event.seat == seat)
        for card in event.cards
    }


@pytest.mark.parametrize("ending", ["fold", "call"])
def test_nobody_is_sent_a_card_that_they_may_not_see(server, ending):
    # Bob and the spectator are members in one game, and guests in the other.
    ann, bob = seat_friends(server, "Bobby" if ending == "fold" else None, seats=2)
    spectator = Browser(server, ann.table_id)
    if ending == "fold":
        join_the_club(ann, spectator, "Cy")
    everyone = {"Ann": ann, "Bob": bob, None: spectator}
    next_to_act(ann, bob)
    ann.send("end")
    ann.until(lambda: ann.table["ending"])
    while ann.table["playing"]:
        player = next_to_act(ann, bob)
        turn, is_last = player.own["turn"], player.table["scene"]["round"] == 3
        if turn["drawing"]:
            player.act(player.own["cards"][:2])
        else:
            player.act("call" if not is_last else ending if turn["call"] else 20)
        catch_up(ann, bob)
    bob.until(lambda: bob.you["last_hand"])
    hand = on_disk(ann).hand

    for name, browser in everyone.items():
        browser.socket.close()
        browser.connect()
        seen = set()
        for message in browser.traffic:
            number, moves = map(int, json.loads(message)["table"]["decision"].split("."))
            assert cards_in(message) <= (known_to(name, hand, moves) if number else set())
            seen |= cards_in(message)
        assert seen == known_to(name, hand)
        downloads = [browser.get(part).text for part in ("hands.phhs", "ledger", "ledger.csv")]
        downloads += [
            browser.http.get(f"/api/hands/{n}").text
            for n in {ann.you["last_hand"][1], bob.you["last_hand"][1]}
        ]
        shared = ("/api/tables", "/api/club", "/api/me", f"/api/tables/{ann.table_id}/season")
        downloads += [browser.http.get(url).text.replace(ann.table_id, "") for url in shared]
        assert cards_in(" ".join(downloads)) == (seen if name else set())
        everything = " ".join(browser.traffic + downloads)
        assert hand.seed not in everything
        assert str(int(hand.seed, 16)) not in everything
    assert len(known_to(None, hand)) == (10 if ending == "call" else 0)
    assert len(phh.loads(bob.get("hands.phhs").text)) == 1


@pytest.mark.parametrize("tournament", [None, {"minutes": 0.001}])
def test_no_card_leaks_through_new_devices_shown_cards_or_changed_rules(server, tournament):
    ann, bob = seat_friends(
        server, tournament and "Robert", seats=2, stack=10**9, tournament=tournament
    )
    spectator, phone = Browser(server, ann.table_id), Browser(server, ann.table_id)
    first_device, hands, shower = bob, {}, {}
    for number in (1, 2, 3):
        while (player := next_to_act(ann, bob)).table["scene"]["round"] == 0:
            player.act(player.own["cards"][:2] if player.own["turn"]["drawing"] else "call")
        if number == 1:
            ann.send("change", stakes="20/40", rules={"preset": "777"})
            ann.until(lambda: "about to change" in str(ann.table["notices"]))
            bob = by_personal_link(bob)
            first_device.socket.close()
            tablet = bob
        elif number == 2:
            by_hosts_leave(ann, bob, phone)
            bob = phone
            tablet.connect()
            moved = len(tablet.traffic) - 1
        else:
            ann.send("end")
            ann.until(lambda: ann.table["ending"])
        player = next_to_act(ann, bob)
        if number != 2:
            shower[number] = player.you["name"]
            player.send("show", hand=number)
            player.until(lambda player=player: player.you["showing"])
        hands[number] = hand = on_disk(ann).hand
        player.act("fold")
        hand.moves.append("fold")
    assert hands[2].rules.badugi_qualifier == "7"
    catch_up(ann, bob, spectator, tablet)

    def check(name, messages):
        seen = set()
        for update in filter(lambda update: "table" in update, map(json.loads, messages)):
            number, moves = map(int, update["table"]["decision"].split("."))
            known = known_to(update["you"].get("name"), hands[number], moves) if number else set()
            assert update["you"].get("name") in (name, None)
            if number in shower and moves == len(hands[number].moves):
                seat = hands[number].names.index(shower[number])
                known |= set(map(str, hands[number].deal.cards(seat)))
            assert cards_in(json.dumps(update, ensure_ascii=False)) <= known
            seen |= cards_in(json.dumps(update, ensure_ascii=False))
        return seen

    check("Ann", ann.traffic)
    for device in (first_device, tablet, phone):
        check("Bob", device.traffic)
    assert len(check(None, spectator.traffic)) >= 5
    check(None, tablet.traffic[moved:])
    phone.until(lambda: phone.you["last_hand"][0] == 3)
    for browser, name in ((ann, "Ann"), (phone, "Bob")):
        stored = phh.loads(browser.get("hands.phhs").text)
        for number, history in enumerate(stored, 1):
            assert cards_in(" ".join(history.actions)) == known_to(name, hands[number])
        assert len(stored) == 3
    assert tablet.http.get("/api/hands").json()["total"] == 0


def test_a_reload_keeps_the_seat_the_cards_and_the_deadline(server):
    ann, bob = seat_friends(server, seats=2, clock=600)
    while not (player := next_to_act(ann, bob)).own["turn"]["drawing"]:
        player.act("call")
    player.act(player.own["cards"][:3])
    next_to_act(ann, bob).act([])
    assert next_to_act(ann, bob) is player
    before, seconds = player.you, player.seconds_left
    player.socket.close()
    time.sleep(0.2)
    player.connect()
    assert player.you == before
    assert 500 < player.seconds_left <= seconds - 0.19


def test_the_clock_folds_an_absent_player_and_sits_them_out(server):
    ann, bob = seat_friends(server, seats=2, clock=1, bank=0)
    ann.until(lambda: ann.table["hand"] and not ann.table["playing"])
    catch_up(ann, bob)
    (absent,) = [player for player in (ann, bob) if player.you["out"]]
    assert absent.table["nets"][absent.you["name"]] == -5
    absent.send("act", decision="1.0", move="call")
    assert "already been made" in absent.refusal()
    absent.send("come_back")
    absent.until(lambda: absent.table["hand"] == 2)


def test_a_pause_stops_the_clock_and_the_play(server):
    ann, bob = seat_friends(server, seats=2, clock=600)
    player = next_to_act(ann, bob)
    ann.send("paused", on=True)
    player.until(lambda: player.table["paused"])
    assert player.seconds_left is None
    player.send("act", decision=player.table["decision"], move="fold")
    assert "paused" in player.refusal()


def test_a_removed_player_holds_nobody_up(server):
    ann, bob = seat_friends(server, seats=3)
    if next_to_act(ann, bob) is ann:
        ann.act("call")
    ann.send("remove", name="Bob")
    while ann.table["playing"]:
        if turn := ann.own["turn"]:
            ann.act([] if turn["drawing"] else "call")
        else:
            ann.receive()
    bob.until(lambda: bob.you["chair"] is None)
    assert sum(line["net"] for line in bob.get("ledger").json()["lines"]) == 0


def test_after_folding_against_bots_one_can_skip_to_the_next_hand(server):
    ann = Browser(server, practice=True, bots="caller")
    next_to_act(ann).act("fold")
    assert ann.you["may_hurry"]
    ann.send("next", hand=1)
    ann.until(lambda: ann.table["hand"] == 2)
    ann.send("next", hand=1)
    assert "cannot be dealt yet" in ann.refusal()


def test_the_hosts_own_bot_takes_a_seat(server):
    ann = Browser(server, practice=True, bots="Folder", seats=2)
    ann.until(lambda: ann.own.get("turn") or ann.you["last_hand"])
    if ann.table["playing"]:
        ann.act(20)
    ann.until(lambda: ann.you["last_hand"])
    assert (ann.table["nets"]["Host"] > 0, ann.table["notices"]) == (True, [])


def test_hints_are_given_only_among_bots(server):
    def hint(player):
        url = f"/api/tables/{player.table_id}/hint"
        return player.http.post(url, json={"decision": player.table["decision"]})

    cy = Browser(server, (ann := Browser(server)).table_id)
    join_the_club(ann, cy, "Hinted")
    form = {"practice": True, "bots": "caller", "seats": 2}
    cy.table_id = cy.http.post("/api/tables", json=form).json()["id"]
    cy.connect()
    assert hint(next_to_act(cy)).json()["text"]
    refused = hint(next_to_act(*seat_friends(server, seats=3)))
    assert (refused.status_code, "in a hand with other people" in refused.text) == (403, True)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("{", "malformed"),
        (b"\xff", "malformed"),
        ('{"do": "deal"}', "malformed"),
        ('{"do": "act", "decision": "1.0", "move": true}', "malformed (move)"),
        ('{"do": "act", "decision": "1.0", "move": 99999999999999999999999}', "to 20"),
        ('{"do": "act", "decision": "1.0", "move": ["1h"]}', "'1h' is not a card"),
        ('{"do": "act", "decision": "1.0", "move": []}', "not draw"),
    ],
)
def test_a_bad_message_is_refused_and_changes_nothing(server, message, cause):
    player = next_to_act(*seat_friends(server, seats=2))
    player.socket.send(message)
    assert cause in player.refusal()
    player.act("call")
    assert progress(player) == (1, 1)


def closing_of(browser):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            browser.receive()
    return closed.value.rcvd


def test_oversized_and_too_frequent_messages_end_only_their_own_connection(server):
    ann, bob = seat_friends(server, seats=2)
    loud, long = Browser(server, ann.table_id), Browser(server, ann.table_id)
    long.send("sit", name="x" * 3000)
    assert closing_of(long).code == 1009
    with contextlib.suppress(ConnectionClosed):
        for _ in range(300):
            loud.send("ping")
    assert "20 a second" in closing_of(loud).reason
    next_to_act(ann, bob).act("call")


def test_a_persons_newest_connection_replaces_their_oldest(server):
    ann = Browser(server)
    oldest = ann.socket
    for _ in range(5):
        ann.connect()
    ann.send("ping")
    while "pong" not in ann.receive():
        pass
    ann.socket = oldest
    assert closing_of(ann).code == 4001


def test_a_move_made_on_the_time_bank_is_paid_for_from_it(server):
    ann, bob = seat_friends(server, seats=2, clock=1, bank=300)
    player = next_to_act(ann, bob)
    assert (player.countdown["bank"], player.countdown["then"]) == (300, "fold")
    player.until(lambda: player.countdown["banking"])
    time.sleep(0.6)
    player.act("call")
    while (other := next_to_act(ann, bob)) is not player:
        other.act([] if other.own["turn"]["drawing"] else "call")
    assert player.countdown["then"] == "stand pat"
    assert 200 < (player.countdown["bank"] or player.countdown["seconds"]) < 300
