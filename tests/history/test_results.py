import dataclasses
import datetime
import statistics

import pytest
from history.samples import CASINO, random_history

import archie
from archie.history import Filter, HandHistory, HandStore, Mistake, phh
from archie.history.results import results


@pytest.fixture
def store():
    with HandStore() as store:
        yield store


def casino(number, text=CASINO, **details):
    return dataclasses.replace(phh.loads(text)[0], details={"hand": number, **details})


def test_results_add_up(store):
    histories = [random_history(seed, rules=archie.Rules()) for seed in range(450)]
    store.add_all((history, history.replay()) for history in histories)
    store.add(random_history(1), owner="guest")
    store.add(random_history(999, rules=archie.Rules(), stop=0))
    nets = [history.finishing_stacks[0] - history.stacks[0] for history in histories]
    found = results(store)
    assert (found.total.hands, found.total.chips) == (450, sum(nets))
    assert found.total.per_100 == pytest.approx(100 * statistics.mean(nets) / 20)
    assert found.total.ci95 == pytest.approx(196 * statistics.stdev(nets) / 20 / 450**0.5, rel=0.01)
    assert sum(part.chips for part in found.by_position.values()) == sum(nets)
    assert (len(found.curve), found.curve[-1].hands) == (225, 450)
    assert all(point.chips == sum(nets[: point.hands]) for point in found.curve)


@pytest.mark.parametrize(("hands", "points"), [(0, []), (1, [1]), (11, [3, 6, 9, 11])])
def test_the_curve_follows_time_and_ends_at_the_last_hand(store, monkeypatch, hands, points):
    monkeypatch.setattr("archie.history.results.MAX_POINTS", 4)
    nets = {}
    for seed in range(hands):
        day = 3 - seed % 3
        history = random_history(seed, rules=archie.Rules())
        store.add(dataclasses.replace(history, details={"year": 1960, "month": 1, "day": day}))
        nets[day, seed] = history.finishing_stacks[0] - history.stacks[0]
    in_order = [nets[key] for key in sorted(nets)]
    curve = results(store).curve
    assert [point.hands for point in curve] == points
    for point in curve:
        assert point.chips == sum(in_order[: point.hands])
        assert point.big_bets == pytest.approx(point.chips / 20)


def test_mistakes_sum_by_kind_and_a_new_review_replaces_the_old(store):
    first, second, third, fourth = (store.add(random_history(seed)) for seed in range(4))
    store.record_review(first, [Mistake("Loose call", 9.0)])
    store.record_review(first, [Mistake("Loose call", 0.5), Mistake("Bad break", 1.0, 2)])
    store.record_review(second, [Mistake("Loose call", 0.75)])
    store.record_review(third, [])
    found = results(store)
    assert (found.reviewed, store.unreviewed()) == (3, [fourth])
    assert [dataclasses.astuple(leak) for leak in found.leaks] == [
        ("Loose call", 2, 1.25, 0.75, second, 0),
        ("Bad break", 1, 1.0, 1.0, first, 2),
    ]
    store.delete(first)
    assert store.mistakes() == [(second, Mistake("Loose call", 0.75))]


def test_only_finished_hands_with_current_reviews_count_as_reviewed(store, monkeypatch):
    done, forgotten = store.add(casino(1)), store.add(casino(2))
    unfinished = store.add(casino(3, CASINO[: CASINO.index('"p3 sd Kd"')] + "]"))
    for number in (done, forgotten, unfinished):
        store.record_review(number, [Mistake("Loose call", 0.5)], skipped=number == forgotten)
    found = results(store)
    assert (found.total.hands, found.reviewed, found.partly_reviewed) == (2, 2, 1)
    assert (found.mistakes.hands, found.mistakes.per_100, found.leaks[0].times) == (1, 50, 2)
    assert store.unreviewed() == []


def test_the_cost_of_mistakes_over_time(store):
    for number in range(90):
        hand_id = store.add(casino(number, year=2026, month=3 - number // 30, day=1))
        store.record_review(hand_id, [Mistake("Loose call", number // 30 * (number % 2))])
    found = results(store)
    assert [stretch.cost.per_100 for stretch in found.mistakes_over_time] == [100, 50, 0]
    assert found.mistakes_over_time[0].cost.ci95 == pytest.approx(38, abs=0.1)
    assert found.mistakes.per_100 == 50


def test_each_filter_narrows_the_list_and_every_sum(store):
    march = {"year": 2026, "month": 3, "day": 6}
    usual = store.add(casino(1, venue="Home", **march))
    others = {
        Filter(table="Aria"): casino(2, venue="Aria", **march),
        Filter(since=datetime.date(2026, 3, 7)): casino(3, **march | {"day": 7}),
        Filter(until=datetime.date(2026, 3, 5)): casino(4, **march | {"day": 5}),
        Filter(rules="pagat rules"): casino(5, CASINO + '_preset = "pagat"', **march),
        Filter(stakes="10/20 limit"): dataclasses.replace(
            random_history(1, rules=archie.Rules()), details=march
        ),
    }
    ids = {only: store.add(history) for only, history in others.items()}
    for number in (usual, *ids.values()):
        store.record_review(number, [Mistake("Loose call", number)])
    for only, number in ids.items():
        (row,), found = store.recent(only=only), results(store, only=only)
        assert (row.id, store.count(only=only), found.total.chips) == (number, 1, row.net)
        assert [leak.cost for leak in found.leaks] == [number]
    assert results(store, only=Filter(players=7)).total.hands == 0
    assert store.choices().stakes == ["10/20 limit", "20/40 limit"]


def test_the_usual_figures(store):
    open_ended = CASINO[: CASINO.index("finishing")]
    scoop = open_ended.replace("JcJd9h9s5d", "JcTd9h8s5d")
    miss = open_ended.replace("7c", "Jh")
    fold = CASINO[: CASINO.index('"p3 cbr')] + '"p3 f", "p1 f"]'
    limp = CASINO[: CASINO.index('"p3 cbr')] + '"p3 cc", "p1 cbr 40", "p2 f", "p3 f"]'
    for number, text in enumerate((CASINO, scoop, miss, fold, limp)):
        store.add(casino(number, text))
    usual = results(store).usual
    assert (usual.players, usual.hands) == (3, 5)
    assert {figure.name: figure.mine.value for figure in usual.figures} == {
        **{"Enter": 0.8, "Raise": 0.6, "Showdown": 0.6, "Scoop": 1 / 3, "Miss": 1 / 3}
    }


@pytest.mark.parametrize("players", range(2, 8))
def test_masters_figures_stand_beside_mine_at_every_size_of_table(store, players):
    deal = archie.Deal(archie.Rules(), [200] * players, seed=1)
    while not deal.is_over:
        deal.fold()
    store.add(HandHistory.from_deal(deal, 0))
    masters = {figure.name: figure.masters for figure in results(store).usual.figures}
    assert all(0 < share.value < 1 and 0 < share.ci95 < 0.1 for share in masters.values())
    assert masters["Raise"].value < masters["Enter"].value


def test_luck_is_given_out_only_in_pools_that_keep_its_total_and_interval(store):
    luck = [number % 7 - 2.5 for number in range(42)]
    for number, big_bets in enumerate(luck):
        store.add(casino(number), luck=big_bets)
        store.add(casino(number), luck=big_bets)
        assert (results(store).against_bots is None) == (number < 4)
    earned = [100 * (5 / 40 - big_bets) for big_bets in luck[:40]]
    found = results(store).against_bots.without_luck
    assert (found.hands, found.per_100) == (40, pytest.approx(statistics.mean(earned)))
    assert found.ci95 == pytest.approx(2.023 * statistics.stdev(earned) / 40**0.5, rel=1e-3)
    kept = [store.exported(number).bookkeeping.get("without_luck") for number in range(1, 6)]
    assert kept == kept[:1] * 5
