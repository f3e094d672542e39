import random

import pytest
from seating import NOBODY_QUALIFIES, act, actor, log_of, nets, player, sent, table_of, tell

from archie import bots
from archie.game.rules import Rules
from archie.room import ledger, play
from archie.room.duties import next_duty
from archie.room.ending import run_clock
from archie.room.records import Player
from archie.room.settings import TableError
from archie.room.tournament import Tournament, places, winnings


def tournament_of(*names, rules=None, stack=200, **structure):
    return table_of(*names, rules=rules or Rules(), stack=stack, tournament=Tournament(**structure))


def bust(table):
    """Play heads-up all-ins until someone has no chips, and return that player."""
    while not (out := [p for p in table.players.values() if p.out_at]):
        if not (hand := table.playing):
            play.deal(table)
        else:
            act(table, [] if hand.deal.drawing else (hand.deal.raise_range or ["call"])[-1])
    return out[0]


def test_levels_rise_between_hands():
    table = tournament_of("Ann", "Bob", minutes=1)
    play.deal(table)
    run_clock(table, 150)
    shown = sent(table)["table"]
    assert shown["game"].startswith("10/20")
    assert (shown["tournament"]["level"], shown["tournament"]["seconds_left"]) == (3, 30)
    act(table, "fold")
    play.deal(table)
    assert table.hand.rules.stakes == "30/60 limit"


@pytest.mark.parametrize(
    ("players", "payouts", "prizes"),
    [(3, (), [3000, 0, 0]), (5, (), [3250, 1750, 0, 0, 0]), (2, (50, 30, 20), [1250, 750])],
)
def test_prizes_use_the_whole_pool(players, payouts, prizes):
    assert Tournament(payouts=payouts).prizes(players, players) == prizes


def test_who_began_a_hand_with_more_places_higher_and_equals_share():
    out_at = {"won": None, "more": (9, 50), "less": (9, 20), "same": (9, 20), "early": (3, 900)}
    ranked = places({name: Player(name, out_at=when) for name, when in out_at.items()})
    assert list(ranked.values()) == [1, 2, 3, 3, 5]
    assert list(winnings(ranked, [500, 300, 201, 0, 0]).values()) == [500, 300, 101, 100, 0]


def test_the_last_rebuy_is_waited_for_until_its_time_is_up():
    table = tournament_of("Ann", "Bob", rules=Rules(betting="no-limit"), rebuy_levels=1)
    with pytest.raises(TableError, match="no chips left"):
        tell(table, "Bob", "rebuy")
    tell(table, bust(table).name, "rebuy")
    loser = bust(table)
    assert (table.ended, next_duty(table, True, 1)) == (False, None)
    run_clock(table, 600)
    assert (table.ended, f"{loser.name} finishes 2nd" in log_of(table)) == (True, True)
    assert [(line.place, line.chips) for line in ledger.lines(table)] == [(1, 3000), (2, 0)]


def test_entries_close_at_the_start_and_the_absent_are_dealt_in_and_folded():
    table = tournament_of("Ann", "Bob", "Cy", "Di")
    tell(table, "Di", "leave")
    for name in ("Ann", "Bob", "Cy"):
        tell(table, name, "sit_out")
    play.deal(table)
    assert (len(table.hand.names), next_duty(table, True, 1).task) == (3, "leaver")
    with pytest.raises(TableError, match="has started"):
        tell(table, "Di", "sit", name="Di")
    tell(table, actor(table), "come_back")
    assert next_duty(table, True, 1) is None


def test_sitting_out_starts_with_the_next_hand():
    table = tournament_of("Ann", "Bob")
    play.deal(table)
    act(table, "call")
    tell(table, actor(table), "sit_out")
    assert next_duty(table, True, 1) is None


def test_the_cap_lifts_only_when_two_are_left_and_nobody_straddles():
    def bets_in_a_pot_of_two():
        play.deal(table)
        if len(table.hand.names) == 3:
            act(table, "fold")
        act(table, "call")
        while table.hand.deal.round == 0:
            act(table, [] if table.hand.deal.drawing else "call")
        bets = 0
        while bets < 9 and (sizes := table.hand.deal.raise_range):
            act(table, sizes[0])
            bets += 1
        act(table, "fold")
        return bets

    table = tournament_of("Ann", "Bob", "Cy")
    with pytest.raises(TableError, match="nobody straddles"):
        tell(table, "Ann", "straddles", on=True)
    assert bets_in_a_pot_of_two() == 5
    tell(table, "Cy", "leave")
    assert bets_in_a_pot_of_two() == 9


def test_the_host_is_asked_for_the_price_of_a_rebuy():
    table = tournament_of("Bob", "Cy", rules=Rules(betting="no-limit"), rebuy_levels=1)
    table.approving = True
    tell(table, name := bust(table).name, "rebuy")
    assert sent(table, "Ann")["you"]["requests"][0][1] == f"{name} asks to rebuy for 10.00."


def test_giving_up_takes_the_last_place_and_ending_early_ranks_by_chips():
    table = tournament_of("Ann", "Bob", "Cy", payouts=(70, 30))
    play.deal(table)
    quitter = actor(table)
    tell(table, quitter, "leave")
    play.act_for_leaver(table)
    second = actor(table)
    act(table, "fold")
    tell(table, "Ann", "end")
    assert (nets(table)[quitter], nets(table)[second]) == (-1000, -100)
    assert sent(table, quitter)["you"]["place"] == "3rd place"


@pytest.mark.parametrize("rules", [Rules(ante=1), NOBODY_QUALIFIES.replace(high_qualifier="AA")])
def test_any_tournament_ends_with_one_player_holding_every_chip(rules):
    chance, mover = random.Random(1), bots.load("random", rules, seed=1)
    table = tournament_of("Ann", "Bob", rules=rules, stack=100, minutes=1, rebuy_levels=2)
    tell(table, "Ann", "add_bots", level="caller")
    while not table.ended:
        if hand := table.playing:
            play.act(table, mover.act(hand.deal.view(hand.deal.to_act)))
        else:
            if table.takes_rebuys and not player(table, "Bob").stack:
                tell(table, "Bob", "rebuy")
            play.deal(table)
        run_clock(table, chance.random())
        table.unfiled.clear()
        assert sum(nets(table).values()) == 0
    first, *rest = lines = ledger.lines(table)
    entries = sum(line.bought for line in lines) // 1000
    assert (player(table, first.name).stack, first.chips) == (100 * entries, 500 * entries)
    assert min(line.place for line in rest) == 2
