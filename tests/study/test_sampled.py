"""Sampled figures against the truth, and their error bars against their claims."""

import itertools
import random

import numpy as np
import pytest
from study.brute import cards, dead_but, shares

from archie import ArchieError, Deal, Rules
from archie.cards.classes import picked, suit_class
from archie.cards.masks import cards_of, mask_of
from archie.cards.notation import DECK, format_cards
from archie.study.advice import advise
from archie.study.equities import equity
from archie.study.exact.counter import Counter
from archie.study.model.planner import Planner
from archie.study.sampled.sampling import Effort, Sampler
from archie.study.spots import read_spot


def clashing_range(seed):
    """Four of these seldom fit together, so nearly every deal comes from a chain."""
    luck = random.Random(seed)
    return ",".join(format_cards(luck.sample(DECK[:34], 5)) for _ in range(25))


def prepared(*hands, draws, dead="", rules=None):
    spot = read_spot(hands, rules or Rules(), draws, dead)
    return Sampler(spot, 1), Counter(spot), Planner(spot, 1).plans()


@pytest.mark.parametrize(
    "spot",
    [
        (["2h3h4c6s", "9c9d"], 1, ""),
        ([clashing_range(seed) for seed in range(4)], 0, ""),
    ],
    ids=["independent", "chained"],
)
def test_error_bars_cover_the_truth_as_often_as_they_claim(spot):
    hands, draws, dead = spot
    sampler, counter, play = prepared(*hands, draws=draws, dead=dead)
    truth = counter.tally(play, 0).equity
    efforts = [Effort(trials=None, precision=1.6, seed=seed) for seed in range(400)]
    samples = [sampler.sample([play], [0], effort) for effort in efforts]
    assert len({sample.trials for sample in samples}) > 100
    misses = np.array([(s.tally(0, 0).equity - truth) / s.stderr()[0, 0] for s in samples])
    assert 0.92 <= (abs(misses) < 1.96).mean() <= 0.98
    assert abs(misses.mean()) < 0.2


def test_colliding_weighted_ranges_are_sampled_without_bias():
    ranges = ["AcAdKh7s2d:3, KcKd9h7c2c, QcQd8h6s3c", "AcKcQhJs9d, JcJd8c6d4h:0.5, 5c4d3h2sAd:2"]
    for hands in (ranges, ranges[::-1]):
        sampler, counter, play = prepared(*hands, draws=0)
        sample = sampler.run([play], range(len(play)), 100_000, 1)
        truth = counter.tally(play, 0)
        assert sample.tally(0, 0).outcomes == pytest.approx(truth.outcomes, abs=0.006)
        assert abs(sample.tally(0, 0).equity - truth.equity) < 4 * sample.stderr()[0, 0]


def test_chains_deal_weighted_ranges_as_often_as_their_weights():
    def weighted(seed):
        hands = clashing_range(seed).split(",")
        return ",".join(f"{hand}:{0.1 + place % 4}" for place, hand in enumerate(hands))

    first, second = weighted(1), weighted(2)
    sampler, counter, play = prepared(first, second, first, weighted(3), draws=0)
    sample = sampler.run([play], range(len(play)), 100_000, 1, least_chains=10_000)
    for seat in range(4):
        truth = counter.tally(play, seat)
        assert sample.tally(0, seat).outcomes == pytest.approx(truth.outcomes, abs=0.015)
        assert abs(sample.tally(0, seat).equity - truth.equity) < 4 * sample.stderr()[0, seat]


@pytest.mark.parametrize("others", [["99+"], ["A23", *["typical"] * 4]])
def test_a_keep_gets_the_same_cards_whatever_keeps_are_tried_beside_it(others):
    hand = "2h3h4c6sKd"
    sampler, _, _ = prepared(hand, *others, draws=3)
    planner = Planner(sampler.spot, 1)
    lines = [planner.plans(mask_of(cards(thrown))) for thrown in ("Kd", "Kd6s", "6s")]
    together = sampler.run(lines, [0], 2000, 1, least_chains=2).counts
    for line, plans in enumerate(lines):
        alone = sampler.run([plans], [0], 2000, 1, least_chains=2)
        assert (alone.counts.endings[0, 0] == together.endings[line, 0]).all()
        assert (alone.counts.outcomes[0, 0] == together.outcomes[line, 0]).all()


def test_a_wide_range_is_dealt_without_bias_beside_keeps_of_two_sizes():
    short, long, rest = "AcAd", "2h3h4c6s", "KcKdKh9c9d9hTsJs5c7d8d"
    sampler, _, play = prepared(
        f"{short},{long}", "made high", draws=1, dead=dead_but(short, long, rest)
    )
    assert sampler.spot.players[1].holdings.by_class
    held = sampler.watch(play, 100_000)[0][0, 0]
    pack, anything = cards(short + long + rest), cards("2c3c4d5d7s")

    def pairings(keep):
        hands = map(frozenset, itertools.combinations(pack - cards(keep), 5))
        return sum(shares(Rules(low_qualifier="5"), hand, anything)[0] == 1 for hand in hands)

    expected = pairings(short) / (pairings(short) + pairings(long))
    assert (held == mask_of(cards(short))).mean() == pytest.approx(expected, abs=0.01)


def test_discards_are_not_drawn_again():
    """Two pair has 4 outs among 47, then 46, then 45 cards."""
    rules = Rules(high_qualifier="full house", low_qualifier="5")
    result = equity("KcKdQhQs", "pat:any", dead="2c", rules=rules, seed=1).players[0]
    assert 1 - result.miss == pytest.approx(1 - 43 * 42 * 41 / (47 * 46 * 45), abs=0.003)


def test_a_crowded_table_agrees_with_hands_played_on_the_engine():
    """Seven players run the stub out on every draw, so discards come back."""
    keeps = ["2c2d", "7c7d", "9c9d", "TcTd", "QcQd", "KcKd", "AcAd"]
    sampler, _, play = prepared(*keeps, draws=3)
    sample, luck, parts = sampler.run([play], range(7), 50_000, 1), random.Random(1), []
    for seed in range(1000):
        rest = luck.sample(sorted(cards(dead_but(*keeps))), 21)
        order = luck.sample(range(7), 7)
        hands = [[*cards(keeps[who]), *rest[3 * who : 3 * who + 3]] for who in order]
        deal = Deal(Rules(), [1000] * 7, hands=hands, seed=seed)
        while (seat := deal.to_act) is not None:
            if not deal.drawing:
                deal.check_or_call()
                continue
            held, who = mask_of(deal.cards(seat)), order[seat]
            kept = mask_of(cards(keeps[who]))
            if draw := deal.round:
                kept = picked(held, int(play[who].tables[0][draw, suit_class(held)]))
            deal.discard(format_cards(cards_of(held ^ kept)))
        parts.append([(deal.stacks[order.index(who)] - 990) / 70 for who in range(7)])
    errors = np.std(parts, axis=0) / len(parts) ** 0.5
    sampled = [sample.tally(0, who).equity for who in range(7)]
    assert (abs(np.mean(parts, axis=0) - sampled) < 4 * errors).all()


@pytest.mark.parametrize("players", [2, 7])
def test_no_card_is_in_two_places_or_comes_straight_back(players):
    dead = "2c3d4h5s6c"
    sampler, _, play = prepared("99", "A23", *["any"] * (players - 2), draws=3, dead=dead)
    held, kept = sampler.watch(play, 512)
    assert (np.bitwise_count(held[:, 1:]) == 5).all()
    assert (np.bitwise_count(np.bitwise_or.reduce(held[:, 1:])) == 5 * players).all()
    thrown = held[:, :3] ^ kept
    assert not (thrown & held[:, 1:]).any()
    gone = np.bitwise_or.reduce(thrown, (0, 1)) | mask_of(cards(dead))
    assert (held[:, 3] & gone).any() == (players == 7)


def test_the_order_of_the_players_does_not_matter_when_the_deck_runs_short():
    result = equity(*["typical"] * 6, precision=0.25, seed=1)
    for player in result.players:
        assert player.equity == pytest.approx(1 / 6, abs=4 * player.stderr)


def test_a_seed_gives_one_answer_on_any_number_of_cores():
    def ask(threads, seed=5):
        return equity("2346,A23", "99+", "trips", precision=0.3, seed=seed, threads=threads)

    assert ask(1) == ask(3) != ask(1, seed=6)
    assert advise("2h3h4c6s8c", seed=1, threads=1) == advise("2h3h4c6s8c", seed=1, threads=3)


def test_it_samples_to_the_precision_asked_for_and_reports_progress():
    calls = []
    result = equity("3456", "AA", seed=1, progress=lambda *at: calls.append(at))
    assert all(0.0005 < 1.96 * player.stderr <= 0.001 for player in result.players)
    assert sum(player.equity for player in result.players) == pytest.approx(1)
    assert calls[-1][0] == calls[-1][1]
    assert equity("3456", "AA", trials=1001).trials == 1001


def test_the_published_low_draw_against_nines():
    """With 16 outs among 45 cards it makes a low, and a quarter of those are straights."""
    low, nines = equity("keep any low:2h3h4c6s", "9c9d", dead="Kd", seed=1).players
    made = 1 - 29 * 28 * 27 / (45 * 44 * 43)
    assert low.low == pytest.approx(made, abs=0.003)
    assert low.final_hands["high"]["straight"] == pytest.approx(made / 4, abs=0.003)
    assert low.equity == pytest.approx(0.46, abs=0.007)
    assert "stands pat on" in low.policy[1]
    assert nines.policy[0] == "First draw: keeps 9d9c and draws three."


def test_rules_must_be_rules():
    for ask in (
        lambda: equity("99", "KK", rules="wsop"),
        lambda: advise("2h3h4c6s8c", rules="777"),
    ):
        with pytest.raises(ArchieError, match="Rules"):
            ask()


def test_advice_marks_ties_and_states_its_opponent():
    advice = advise("2h2s3c4d5c", seed=1)
    first, second = advice.options[:2]
    assert {first.keep, second.keep} == {"2h3c4d5c", "2s3c4d5c"}
    assert first.too_close
    assert second.too_close
    assert not advice.options[-1].too_close
    assert "best 40%" in advice.opponents[0].reading


@pytest.mark.parametrize(
    ("hands", "options", "cause"),
    [
        (["AcAdAh7s2d", "AA"], {}, "'AA' is impossible.*Ah Ad Ac"),
        (["AA", "AA", "AA"], {}, "impossible ranges"),
        (["AA", "AA", "AA", "typical"], {}, "impossible ranges"),
        (["AA", "AA", "typical"], {"dead": "AcAd"}, "impossible ranges: 'AA', 'AA'"),
        (["9c9d", "9cKd"], {}, "9c appears twice"),
        (["9c9d", "KK"], {"dead": "9d"}, "9d appears twice"),
        (["99"], {}, "2 to 7 players"),
        (["any"] * 8, {}, "2 to 7 players"),
        (["99", "KK"], {"draws": 4}, "draws must be"),
        (["99", "KK"], {"trials": 0}, "trials must be"),
        (["99", "KK"], {"precision": float("nan")}, "precision"),
        (["99", "KK"], {"dead": dead_but("9c9dKcKd2c")}, "leave too few"),
        (["pat:2346", "KK"], {}, "fewer than five"),
        (["keep bananas:2346", "KK"], {}, "bananas"),
    ],
)
def test_impossible_spots_are_refused(hands, options, cause):
    with pytest.raises(ArchieError, match=cause):
        equity(*hands, **options)
