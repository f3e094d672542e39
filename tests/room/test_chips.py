"""Buys, corrections, cents and carried pots: the ledger follows every chip."""

import random

import pytest
from seating import (
    NOBODY_QUALIFIES,
    act,
    actor,
    check_down,
    deal,
    log_of,
    nets,
    player,
    sent,
    table_of,
    tell,
)

from archie import bots
from archie.errors import ArchieError
from archie.game.rules import Rules
from archie.room import ledger, play
from archie.room.records import move_of
from archie.room.settings import TableError
from archie.room.table import decode, encode


def test_an_all_in_player_takes_her_part_of_a_carried_pot():
    table = table_of("Ann", "Bob", rules=NOBODY_QUALIFIES, buy_ins=(10, 200))
    tell(table, "Cy", "sit", name="Cy", stack=10)
    deal(table)
    check_down(table)
    assert "Cy takes 10 of the carried pot, missing the next hand" in log_of(table)
    play.deal(table)
    assert (sorted(table.hand.names), table.hand.deal.carried_in) == (["Ann", "Bob"], 20)
    assert nets(table)["Cy"] == 0


def test_when_everyone_is_all_in_a_carried_pot_is_split_at_once():
    table = table_of("Ann", "Bob", rules=NOBODY_QUALIFIES, stack=10)
    deal(table)
    check_down(table)
    assert "Bob takes 10 of the carried pot, which cannot be played for" in log_of(table)
    assert len(table.ready) == 2


def test_a_player_who_leaves_takes_his_part_of_a_carried_pot():
    table = table_of("Ann", "Bob", "Cy", rules=NOBODY_QUALIFIES)
    deal(table)
    check_down(table)
    tell(table, "Bob", "leave")
    assert (table.orbit.carried, log_of(table)[-1]) == (20, "Bob leaves with 200")


def test_a_claimant_who_sits_out_is_paid_in_the_log_of_the_next_hand():
    table = table_of("Ann", "Bob", "Cy", rules=NOBODY_QUALIFIES)
    deal(table)
    check_down(table)
    tell(table, "Bob", "sit_out")
    play.deal(table)
    act(table, "call")
    assert log_of(table)[2:4] == [
        "Bob takes 10 of the carried pot, missing the next hand",
        "The pot starts with 20 carried over",
    ]


def test_a_player_buys_within_the_range():
    table = table_of("Ann", buy_ins=(100, 400))
    with pytest.raises(TableError, match="from 100 to 400, not 99"):
        tell(table, "Bob", "sit", name="Bob", stack=99)
    tell(table, "Bob", "sit", name="Bob", stack="$150")
    tell(table, "Bob", "rebuy", stack=400)
    assert (player(table, "Bob").bought, log_of(table)[-1]) == (400, "Bob buys 250 more")


@pytest.mark.parametrize(("yes", "stack"), [(True, 200), (False, 0)])
def test_the_host_can_approve_buys(yes, stack):
    table = table_of("Ann")
    tell(table, "Ann", "approving", on=True)
    tell(table, "Bob", "sit", name="Bob")
    ((code, words),) = sent(table, "Ann")["you"]["requests"]
    assert (words, player(table, "Bob").stack) == ("Bob asks to buy in for 200.", 0)
    tell(table, "Ann", "answer", code=code, yes=yes)
    assert (player(table, "Bob").stack, table.requests) == (stack, [])


def request_of(table):
    ((code, words),) = sent(table, "Ann")["you"]["requests"]
    return code, words


def test_the_host_is_asked_for_the_sum_that_changes_hands():
    table = table_of("Ann", rules=Rules(decimals=2), stack=2000, buy_ins=(100, 2000))
    tell(table, "Bob", "sit", name="Bob", stack="12.60")
    tell(table, "Ann", "approving", on=True)
    tell(table, "Bob", "rebuy", stack=20)
    code, words = request_of(table)
    assert words == "Bob asks to buy 7.40 more."
    # Whatever he loses meanwhile, no more is bought than was allowed.
    tell(table, "Ann", "correct", chips=5, giver="Bob", taker="Ann")
    play.deal(table)
    tell(table, "Ann", "answer", code=code, yes=True)
    act(table, "fold")
    assert player(table, "Bob").bought == 1260 + 740


@pytest.mark.parametrize("approving", [True, False])
def test_a_waiting_buy_is_refused_when_the_most_is_lowered(approving):
    table = table_of("Ann", "Bob", buy_ins=(100, 1000))
    tell(table, "Ann", "approving", on=approving)
    play.deal(table)
    tell(table, "Bob", "rebuy", stack=1000)
    tell(table, "Ann", "change", max_stack=300)
    assert log_of(table)[-1] == "Bob is refused a buy to 1,000: the buy-in has changed"
    assert sent(table, "Ann")["you"]["requests"] == []
    tell(table, "Bob", "rebuy", stack=900)
    act(table, "fold")
    assert (player(table, "Bob").bought, table.requests) == (200, [])


@pytest.mark.parametrize("rules", [{"high_qualifier": "66"}, {"preset": "barge"}])
def test_a_change_keeps_what_it_does_not_name(rules):
    table = table_of("Ann", rules=Rules().amended({"stakes": "2/4"}), buy_ins=(100, 400))
    tell(table, "Ann", "change", rules=rules)
    rules, *buy_in = table.settings.terms
    assert (rules.high_qualifier, rules.big_bet, buy_in) == ("66", 4, [200, (100, 400)])
    tell(table, "Ann", "change", stakes="0.50/1")
    assert table.settings.terms[1:] == (20_000, (10_000, 40_000))


def test_a_table_never_holds_more_chips_than_a_hand_can_count():
    table = table_of("Ann", "Bob")
    for _ in range(11):
        tell(table, "Ann", "correct", chips=10**9, taker="Bob")
    with pytest.raises(TableError, match="could hold at most"):
        tell(table, "Ann", "change", stakes="0.25/0.50")
    table = table_of("Ann", "Bob")
    play.deal(table)
    tell(table, "Ann", "change", stakes="0.25/0.50")
    with pytest.raises(TableError, match="could hold at most"):
        tell(table, "Ann", "correct", chips=10**9, taker="Bob")


def test_a_bot_rebuys_when_a_correction_takes_all_its_chips():
    table = table_of("Ann")
    tell(table, "Ann", "add_bots", level="caller", chair=1)
    tell(table, "Ann", "correct", chips=200, giver="Heron", taker="Ann")
    assert (len(table.ready), nets(table)) == (2, {"Ann": 200, "Heron": -200})


def test_a_correction_waits_for_the_hand_and_is_told_to_all():
    table = table_of("Ann", "Bob")
    with pytest.raises(TableError, match="Bob has only 200"):
        tell(table, "Ann", "correct", chips=201, giver="Bob")
    tell(table, "Ann", "correct", chips=50, taker="Bob")
    assert log_of(table)[-1] == "The host adds 50 to the stack and buy-in of Bob"
    assert nets(table) == {"Ann": 0, "Bob": 0}
    play.deal(table)
    tell(table, "Ann", "correct", chips=30, giver="Ann", taker="Bob")
    assert sent(table)["table"]["notices"] == [
        "After this hand, the host moves 30 from Ann to Bob."
    ]
    won = -5 if actor(table) == "Bob" else 5
    act(table, "fold")
    assert nets(table)["Bob"] == won + 30


def test_stakes_change_between_hands_and_cents_stay_exact():
    table = table_of("Ann", "Bob")
    play.deal(table)
    tell(table, "Ann", "change", stakes="0.25/0.50", rules={"low_qualifier": "7"}, stack="12.50")
    assert sent(table)["table"]["game"].startswith("10/20")
    loser = actor(table)
    act(table, "fold")
    assert (
        sent(table, loser)["table"]["scene"]["chairs"][player(table, loser).chair]["stack"] == 19500
    )
    play.deal(table)
    assert sent(table)["table"]["notices"][0].startswith("New from this hand: 0.25/0.50 limit")
    act(table, "fold")
    assert f"{loser},200.00,195.10,-4.90,4.90 to" in ledger.as_csv(ledger.lines(table), 2)
    tell(table, "Ann", "change", stakes="1/2")
    assert (table.rules.big_bet, table.rules.low_qualifier) == (200, "7")


NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"]


def meddle(table, chance):
    """One random thing that is not a move."""
    name, stack = chance.choice(NAMES), chance.choice([None, 11, 20, 35])
    sit = {"name": name, "chair": chance.randrange(7), "post": chance.random() < 0.5}
    code = table.requests[0].code if table.requests else ""
    giver, taker = chance.sample([*NAMES, None, None], 2)
    stakes = "0.50/1" if table.number > 60 else "10/20"
    who, do, fields = chance.choice(
        [
            *[(name, "sit", sit | {"stack": stack})] * 4,
            *[(name, "rebuy", {"stack": stack})] * 3,
            *[(name, "come_back", {})] * 2,
            (name, "leave", {}),
            (name, "sit_out", {}),
            (name, "straddle", {"on": True}),
            ("Ann", "approving", {"on": chance.random() < 0.2}),
            ("Ann", "answer", {"code": code, "yes": chance.random() < 0.8}),
            ("Ann", "correct", {"chips": chance.randrange(30), "giver": giver, "taker": taker}),
            ("Ann", "change", {"stakes": stakes, "stack": 40, "min_stack": 11}),
        ]
    )
    before = encode(table)
    try:
        tell(table, who, do, **fields)
    except ArchieError:
        assert encode(table) == before


@pytest.mark.parametrize(
    ("seed", "rules"),
    [
        (1, NOBODY_QUALIFIES.replace(high_qualifier="two pair", ante=1)),
        (2, NOBODY_QUALIFIES.replace(high_qualifier="flush", betting="no-limit")),
        (3, NOBODY_QUALIFIES.replace(small_blind=0, big_blind=0, ante=3, high_qualifier="KK")),
        (4, Rules.preset("777", betting="pot-limit", limping=False, nobody_qualifies="carry-over")),
    ],
)
def test_a_result_moves_only_by_a_hand_dealt_to_that_player_or_a_correction(
    seed, rules, monkeypatch
):
    chance = random.Random(seed)
    monkeypatch.setattr("archie.cards.randomness.fresh_seed", lambda: chance.getrandbits(64))
    table = table_of(*NAMES[:4], rules=rules, stack=40, buy_ins=(11, 40))
    table.orbit.big_blind, table.straddles = 0, True
    players = [bots.load(level, rules, seed=1) for level in ("random", "caller", "caller")]
    carried = paid_first = 0
    for step in range(2500):
        before, decimals, hand = nets(table), ledger.decimals(table), table.playing
        made = sum(correction.after_hand is not None for correction in table.corrections)
        if chance.random() < 0.25:
            meddle(table, chance)
        elif hand:
            act(table, move_of(chance.choice(players).act(hand.deal.view(hand.deal.to_act))))
        else:
            play.deal(table)

        after, scale = nets(table), 10 ** (ledger.decimals(table) - decimals)
        moved = {name: net - scale * before.get(name, 0) for name, net in after.items()}
        for correction in table.corrections[made:]:
            if correction.after_hand is not None and correction.giver and correction.taker:
                moved[table.players[correction.giver].name] += correction.chips
                moved[table.players[correction.taker].name] -= correction.chips
        was_played = hand is not None and hand.deal.is_over
        assert {name for name in moved if moved[name]} <= set(hand.names if was_played else ())
        assert sum(after.values()) == 0
        assert min(min(p.stack, p.cashed) for p in table.players.values()) >= 0

        if was_played and hand.deal.carried_out:
            carried += 1
            paid_first += 0 < table.orbit.carried < hand.deal.carried_out
        table.unfiled.clear()
        if step % 20 == 0 and table.hand:
            told, table = sent(table, "Bob"), decode(encode(table))
            assert sent(table, "Bob") == told
    assert (table.number > 60, carried > 10, paid_first > 0) == (True, True, True)
