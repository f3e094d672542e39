import dataclasses
import random

from archie.game.deal import Deal
from archie.game.events import Posted
from archie.game.orbit import Lineup, Orbit
from archie.game.rules import Rules

A, B, C, D, E = range(5)


def blinds(lineup):
    events = lineup.deal(Rules(), [200] * 7).events
    return [(lineup.chairs[e.seat], e.amount) for e in events if isinstance(e, Posted)]


def started(*chairs):
    orbit = Orbit()
    orbit.next_hand(chairs)
    return orbit


def test_a_busted_big_blind_leaves_a_dead_small_blind_then_a_dead_button():
    orbit = started(A, B, C, D)
    lineup = orbit.next_hand([A, C, D])
    assert (lineup.button, blinds(lineup)) == (A, [(C, 10)])
    lineup = orbit.next_hand([A, C, D])
    assert (lineup.button, blinds(lineup)) == (B, [(C, 5), (D, 10)])


def test_going_heads_up_the_last_big_blind_takes_the_button():
    lineup = started(A, B, C).next_hand([A, B])
    assert (lineup.button, blinds(lineup)) == (B, [(B, 5), (A, 10)])


def test_a_newcomer_waits_for_the_big_blind_or_posts_it():
    orbit = started(A, B, C)
    assert D not in orbit.next_hand([A, B, C, D]).chairs
    assert blinds(orbit.next_hand([A, B, C, D])) == [(C, 5), (D, 10)]
    assert blinds(started(A, B, C).next_hand([A, B, C, D], [D])) == [(B, 5), (C, 10), (D, 10)]


def test_whoever_takes_a_vacated_chair_is_a_newcomer():
    orbit = started(A, B, C, D)
    orbit.vacate(B)
    assert B not in orbit.next_hand([A, B, C, D], [B]).chairs


def carried_over():
    orbit = Orbit()
    lineup = orbit.next_hand([A, B, C])
    hands = [None, "AcKdJh8s5c", "8c8dKh6s2c"]
    deal = Deal(Rules(nobody_qualifies="carry-over"), [200] * 3, hands=hands)
    deal.check_or_call()
    deal.fold()
    while not deal.is_over:
        deal.discard() if deal.drawing else deal.check_or_call()
    orbit.finish(lineup, deal)
    return orbit


def test_only_the_last_hands_players_play_for_a_carried_pot():
    lineup = carried_over().next_hand([A, B, D], [D])
    assert (sorted(lineup.chairs), lineup.carried_in) == ([A, B], 25)


def test_a_carried_pot_is_split_when_no_hand_can_be_dealt():
    orbit = carried_over()
    assert orbit.next_hand([A, D, E]) is None
    assert orbit.pay_claims([A, D, E]) == {B: 13, C: 12}
    assert orbit.next_hand([A, D, E]).carried_in == 0


def test_a_claimant_who_cannot_be_dealt_in_takes_an_equal_part_first():
    orbit = carried_over()
    assert orbit.pay_claims([A, B, C]) == {}
    assert orbit.pay_claims([A, B]) == {C: 12}
    lineup = orbit.next_hand([A, B, C], [C])
    assert (sorted(lineup.chairs), lineup.carried_in) == ([A, B], 13)


def test_claims_are_all_paid_at_once_when_no_hand_can_be_dealt():
    orbit = carried_over()
    assert orbit.pay_claims([B, D]) == {B: 13, C: 12}
    lineup = orbit.next_hand([A, B, C])
    assert (sorted(lineup.chairs), lineup.carried_in) == ([A, B, C], 0)


def test_with_no_blinds_nobody_waits_and_the_button_moves_to_the_next_player():
    chance, orbit, ready, last = random.Random(1), Orbit(), {A, B, C}, None
    for _ in range(500):
        ready ^= set(chance.sample(range(7), chance.randrange(3)))
        if lineup := orbit.next_hand(ready, blinds=False):
            assert (set(lineup.chairs), lineup.chairs[-1]) == (ready, lineup.button)
            assert last is None or lineup.button == min(ready, key=lambda c: (c - last - 1) % 7)
            last = lineup.button


def test_the_chair_after_the_big_blind_may_straddle():
    lineup = started(A, B, C, D).next_hand([A, B, C, D])
    assert lineup.straddler(Rules(), [200] * 4) == D
    assert lineup.straddler(Rules(), [200, 200, 200, 19]) is None
    assert blinds(dataclasses.replace(lineup, straddle=True)) == [(B, 5), (C, 10), (D, 20)]


def test_the_big_blind_always_moves_to_the_next_player():
    chance, orbit, ready = random.Random(1), Orbit(), {A, B, C}
    for _ in range(3000):
        ready ^= set(chance.sample(range(7), chance.randrange(3)))
        last = orbit.big_blind
        lineup = orbit.next_hand(ready, chance.sample(range(7), 3))
        assert isinstance(lineup, Lineup) == (len(ready) > 1)
        if lineup:
            big = min(ready, key=lambda chair: (chair - last - 1) % 7)
            assert big != last
            assert next(chair for chair, chips in blinds(lineup) if chips == 10) == big
            assert set(lineup.chairs) <= ready
            assert list(lineup.chairs) == sorted(
                lineup.chairs, key=lambda chair: (chair - lineup.button - 1) % 7
            )
