import json
import random

import pytest

from archie import bots
from archie.errors import ArchieError
from archie.game.rules import Rules
from archie.room import ledger, updates
from archie.room.commands import (
    Act,
    AddBots,
    End,
    Personal,
    Remove,
    SetClock,
    Sit,
    Switch,
    Visitor,
    obey,
)
from archie.room.duties import next_duty
from archie.room.records import move_of
from archie.room.settings import Settings, TableError
from archie.room.storage import decode, encode
from archie.room.table import MAX_PLAYERS, Table

HOST = Visitor("Ann", "local", is_host=True)
USUAL = Rules()


def person(name):
    return HOST if name == "Ann" else Visitor(name, name, is_host=False)


def tell(table, name, command):
    obey(table, person(name), command, ["caller"])


def table_of(*names, rules=USUAL, clock=None, stack=200):
    table = Table(Settings("Test", rules, 6, stack, clock), "Ann", paused=False)
    for name in names:
        tell(table, name, Sit(do="sit", name=name))
    return table


def act(table, move):
    tell(table, table.actor, Act(do="act", decision=table.decision, move=move))


def check_down(table):
    while table.playing:
        act(table, [] if table.hand.deal.drawing else "call")


def test_a_double_click_bets_once():
    table = table_of("Ann", "Bob")
    table.deal()
    first, bet = table.actor, Act(do="act", decision=table.decision, move=20)
    tell(table, first, bet)
    act(table, 30)
    with pytest.raises(TableError, match="already been made"):
        tell(table, first, bet)
    assert (table.actor, table.hand.deal.to_call, table.hand.moves) == (first, 10, [20, 30])


def test_an_absent_player_checks_folds_or_stands_pat():
    table = table_of("Ann", "Bob")
    table.deal()
    act(table, "call")
    for _ in range(3):
        table.act_for_absent()
    act(table, 10)
    table.act_for_absent()
    assert table.hand.moves == ["call", "call", [], [], 10, "fold"]


def test_play_goes_on_without_a_player_marked_as_away():
    table = table_of("Ann", "Bob", "Cy")
    table.deal()
    away = table.actor
    assert next_duty(table, is_watched=True, pace=1) is None
    tell(table, "Ann", Remove(do="mark_away", name=away))
    assert next_duty(table, is_watched=True, pace=1).task == "clock"
    table.act_for_absent()
    check_down(table)
    table.deal()
    assert (away in table.hand.players, table.players[away].stack) == (False, 200)


def test_only_the_player_to_act_may_act():
    table = table_of("Ann", "Bob")
    table.deal()
    other = ({"Ann", "Bob"} - {table.actor}).pop()
    fold = Act(do="act", decision=table.decision, move="fold")
    with pytest.raises(TableError, match="not your turn"):
        tell(table, other, fold)
    with pytest.raises(TableError, match="take a seat"):
        tell(table, "Cy", fold)


@pytest.mark.parametrize(
    "command",
    [
        End(do="end"),
        Remove(do="remove", name="Ann"),
        Switch(do="paused", on=True),
        AddBots(do="add_bots", level="caller"),
    ],
)
def test_guests_cannot_manage_the_table(command):
    with pytest.raises(TableError, match="only the host"):
        tell(table_of("Ann", "Bob"), "Bob", command)


def test_a_locked_table_takes_nobody_new():
    table = table_of("Ann")
    tell(table, "Ann", Switch(do="locked", on=True))
    with pytest.raises(TableError, match="closed"):
        tell(table, "Bob", Sit(do="sit", name="Bob"))


@pytest.mark.parametrize("name", ["", " \u200b", "\u200d", "x" * 21, " ANN ", "Ａnn", "A\u202enn"])
def test_empty_long_and_lookalike_names_are_refused(name):
    with pytest.raises(TableError, match=r"characters|already called"):
        tell(table_of("Ann"), "Bob", Sit(do="sit", name=name))


def test_the_ledger_has_a_limit():
    table = table_of()
    for number in range(MAX_PLAYERS):
        tell(table, str(number), Sit(do="sit", name=str(number)))
        table.leave(str(number))
    with pytest.raises(TableError, match="at most 50"):
        tell(table, "Bob", Sit(do="sit", name="Bob"))


def test_rebuys_departures_and_the_end_wait_for_the_hand():
    table = table_of("Ann", "Bob", "Cy")
    table.players["Bob"].stack = table.players["Bob"].bought = 50
    table.deal()
    tell(table, "Bob", Personal(do="rebuy"))
    tell(table, "Ann", Remove(do="remove", name="Cy"))
    assert (table.players["Bob"].bought, len(table.seated)) == (50, 3)
    check_down(table)
    assert (table.players["Bob"].stack, table.people) == (200, ["Ann", "Bob"])
    table.deal()
    tell(table, "Ann", End(do="end"))
    assert not table.ended
    check_down(table)
    assert table.ended


def test_a_carried_pot_goes_back_even_to_a_player_who_left():
    rules = Rules(high_qualifier="straight flush", low_qualifier="5", nobody_qualifies="carry-over")
    table = table_of("Ann", "Bob", rules=rules)
    table.deal()
    table.hand.seed = "1"
    check_down(table)
    assert table.orbit.carried == 20
    table.leave("Bob")
    tell(table, "Cy", Sit(do="sit", name="Cy"))
    table.deal()
    assert (table.orbit.carried, table.players["Bob"].cashed, table.players["Cy"].stack) == (
        0,
        200,
        200,
    )


def test_someone_alone_with_bots_is_waited_for():
    table = table_of("Ann")
    tell(table, "Ann", AddBots(do="add_bots", level="caller"))
    assert next_duty(table, is_watched=False, pace=1) is None
    assert next_duty(table, is_watched=True, pace=1).task == "deal"
    table.deal()
    while table.playing:
        table.act_for_absent()
    assert next_duty(table, is_watched=True, pace=1) is None
    table.leave("bot Heron")
    tell(table, "Bob", Sit(do="sit", name="Bob"))
    assert next_duty(table, is_watched=True, pace=1).task == "deal"


def test_what_a_spectator_is_sent_does_not_depend_on_the_cards():
    def sent(seed):
        table = table_of("Ann", "Bob")
        table.orbit.big_blind = 0
        table.deal()
        table.hand.seed, messages = seed, []
        while table.playing:
            deal = table.hand.deal
            last_round = "fold" if deal.to_call else 20
            thrown = [str(card) for card in deal.cards(deal.to_act)[:2]]
            act(table, thrown if deal.drawing else last_round if deal.round == 3 else "call")
            common = updates.common_part(table, [], [])
            messages.append(updates.update(table, common, person("Cy"), None))
        return messages

    assert sent("1") == sent("2")


@pytest.mark.parametrize(
    "rules",
    [
        Rules(high_qualifier="flush", nobody_qualifies="carry-over", ante=1),
        Rules.preset("777", betting="no-limit", limping=False),
    ],
)
def test_an_evening_of_anything_keeps_the_ledger_at_zero(rules):
    chance, names = random.Random(5), ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"]
    table = table_of(*names[:4], rules=rules, stack=60)
    players = [bots.load(level, rules, seed=1) for level in ("random", "caller")]
    for step in range(2500):
        name, before = chance.choice(names), encode(table)
        if chance.random() < 0.2:
            personal = [Personal(do=do) for do in ("rebuy", "rebuy", "leave", "sit_out")]
            sit = Sit(do="sit", name=name, chair=chance.randrange(7), post=chance.random() < 0.5)
            try:
                tell(table, name, chance.choice([*personal, sit, sit, sit]))
            except ArchieError:
                assert encode(table) == before
        elif hand := table.playing:
            act(table, move_of(chance.choice(players).act(hand.deal.view(hand.deal.to_act))))
        else:
            table.deal()
        table.unfiled.clear()
        assert sum(line.net for line in ledger.lines(table)) == 0
        if step % 20 == 0 and table.hand:
            events, table = table.hand.deal.events, decode(encode(table))
            assert table.hand.deal.events == events
            assert updates.update(table, updates.common_part(table, [], []), person(name), None)
    assert table.number > 30


def log_of(table):
    shown = json.loads(updates.common_part(table, (), ()))
    lines = [line for section in shown["scene"].get("log", ()) for line in section["lines"]]
    return [" ".join(line) for line in lines + shown["news"]]


def test_the_log_tells_of_chips_and_seats_in_their_place_in_the_hand():
    table = table_of("Ann", "Bob")
    assert log_of(table) == ["Ann sits down with 200", "Bob sits down with 200"]
    table.deal()
    first, second = table.actor, ({"Ann", "Bob"} - {table.actor}).pop()
    act(table, 20)
    tell(table, second, Personal(do="rebuy"))
    tell(table, "Ann", Remove(do="remove", name=first))
    table.time_out()
    log = log_of(decode(encode(table)))
    assert log[2:6] == [
        f"{first} raises to 20",
        f"{first} is removed by the host",
        f"{second} runs out of time",
        f"{second} folds",
    ]
    assert set(log[-2:]) == {f"{first} leaves with 210", f"{second} buys 10 more"}


def test_a_table_stored_without_notes_opens():
    table = table_of("Ann", "Bob")
    table.deal()
    stored = json.loads(encode(table))
    del stored["notes"]
    assert decode(json.dumps(stored).encode()) == table


def test_the_host_can_change_the_clock_in_a_hand():
    table = table_of("Ann", "Bob")
    table.deal()
    with pytest.raises(TableError, match="only the host"):
        tell(table, "Bob", SetClock(do="clock", seconds=1))
    with pytest.raises(ArchieError, match="the clock"):
        tell(table, "Ann", SetClock(do="clock", seconds=0))
    assert next_duty(table, True, 1) is None
    tell(table, "Ann", SetClock(do="clock", seconds=30))
    assert next_duty(table, True, 1).seconds == 30


def test_a_player_is_shown_as_sitting_out_only_once_out_of_the_hand():
    def statuses():
        chairs = json.loads(updates.common_part(table, ("Ann", "Bob"), ()))["scene"]["chairs"]
        return [chair["status"] for chair in chairs[:2]]

    table = table_of("Ann", "Bob")
    table.deal()
    tell(table, "Bob", Personal(do="sit_out"))
    assert statuses() == [None, None]
    check_down(table)
    assert statuses() == [None, "Sitting out"]
