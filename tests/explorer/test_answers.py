import numpy as np
import pytest

import archie
from archie.cards.classes import classes_of
from archie.cards.masks import mask_of
from archie.cards.notation import DECK
from archie.explorer.marks import GroupLock, Mark, TypedRange
from archie.explorer.point import Point
from archie.explorer.ranges import ranges_at
from archie.explorer.verdicts import my_moves
from archie.history import HandHistory, one_line
from archie.review import review_hand
from archie.review.coach import hint
from archie.values.kinds import hand_groups

# The button has drawn two throughout, so aces beat little but a bluff.
BLUFF_CATCHER = "heads-up, I'm BB: r c / 3 2 / x b c / 3 2 / x b c / 3 2, I have AsAdKc4h2s / x b"


@pytest.mark.parametrize(
    "line",
    ["UTG limps, HJ limps, BTN to act", "777 rules, heads-up, r c / 1", BLUFF_CATCHER],
)
def test_ranges_and_mixes_add_up_to_one(line):
    point = Point.read(line)
    seats = ranges_at(point.view).seats
    assert sorted(held.seat for held in seats) == np.flatnonzero(point.view.live).tolist()
    for held in seats:
        assert sum(group.share.value for group in held.groups) == pytest.approx(1, abs=1e-4)
    for group in seats[0].groups:
        assert sum(group.doing.mix) == pytest.approx(1, abs=1e-3)


def test_a_range_agrees_with_hands_dealt_and_played():
    """The button raises, and draws one. Only its own cards decide that, so deals can be reused."""
    groups, dice = hand_groups(archie.Rules()), np.random.default_rng(1)
    opening, drawing = (archie.strategy(Point.read(x).view) for x in ("heads-up", "HU: r c / 3"))
    dealt = [[DECK[at] for at in dice.permutation(52)[:10]] for _ in range(12_000)]
    hands = [cards[:5] for cards in dealt]
    raises = opening.chances(hands)[:, opening.actions.index(archie.RaiseTo(20))]
    throws, counts = drawing.chances(hands), np.zeros((len(dealt), len(groups.names)))
    for card in range(5):
        made = [mask_of([*cards[:card], *cards[card + 1 : 6]]) for cards in dealt]
        group = groups.of_class[classes_of(np.array(made))]
        counts[np.arange(len(dealt)), group] += raises * throws[:, 1 << card]
    held, total = ranges_at(Point.read("heads-up: r c / 3 1").view).seats[1], counts.sum()
    assert total > 800
    for group in held.groups:
        part = counts[:, groups.names.index(group.name)].sum() / total
        allowed = 4 * (group.share.value / total) ** 0.5 + 1 / total
        assert group.share.value == pytest.approx(part, abs=allowed), group.name


def test_the_explorer_the_hint_and_the_review_give_one_answer():
    deal, bot = archie.Deal(archie.Rules(), [1000] * 3, seed=5), archie.bots.load("caller")
    while deal.round < 2:
        deal.apply(bot.act(deal.view(deal.to_act)))
    history = HandHistory.from_deal(deal, 1)
    reviewed = review_hand(history).decisions
    assert len(reviewed) == 4
    for decision, review in zip(history.decisions(), reviewed, strict=True):
        mine, hinted = (
            my_moves(Point.read(one_line.write_view(decision.view)).view),
            hint(decision.view),
        )
        assert (mine.advice, mine.moves) == (review.judgement.advice, review.judgement.options)
        assert f"{hinted['text']}. {hinted['detail']}" == str(mine.advice)


def test_a_locked_opponent_who_never_bluffs_turns_a_bluff_catchers_call_into_a_fold():
    """The hands that are not locked adapt, and would bluff with small pairs, so all are locked."""
    never = (
        GroupLock("every hand", 3, False, False, (0, 1, 0)),
        GroupLock("trips", 3, False, False, (0, 0, 1)),
    )
    view = Point.read(BLUFF_CATCHER).view
    usual, locked = my_moves(view), my_moves(view, (Mark(1, locks=never),))
    before, after = ({move.verb: move for move in each.moves} for each in (usual, locked))
    assert not before["Call 20"].mistake
    assert after["Call 20"].grade in ("mistake", "blunder")
    assert after["Call 20"].value < after["Fold"].value == 0
    assert sum(g.share.value for g in locked.opponents[0].groups if g.made == "unmade") < 0.02
    assert locked.gain.amount.value == pytest.approx(
        sum(before[verb].frequency * after[verb].cost for verb in before)
    )


def test_what_beats_me_is_told_by_group():
    line = "heads-up, I'm BTN: r c / 1 1 / x x / 1 1 / x x / 1 1, I have 8s7d4c3h2s / b"
    bets = (GroupLock("every hand", 3, False, False, (0, 0, 1)),)
    lows = TypedRange("7h5c4d3s2c, 8h6c4d3s2c, 8h7c6d3s2c:3", 3)
    marks = (Mark(0, locks=bets, range=lows), Mark(1, range=TypedRange("made 8", 3)))
    held = my_moves(Point.read(line).view, marks).opponents[0]
    groups = {group.name: group.beats for group in held.groups}
    assert (groups["made seven"].high.value, groups["made seven"].low.value) == (0, 1)
    assert groups["made eight"].low.value == pytest.approx(1 / 4, abs=0.01)


def test_a_lock_on_no_such_group_is_refused():
    mark = Mark(0, locks=(GroupLock("aces wild", 0, False, True, (1, 0, 0)),))
    with pytest.raises(archie.ArchieError, match="'aces wild' is not a group"):
        ranges_at(Point.read("heads-up").view, (mark,))
