from history.samples import random_deal

import archie
from archie.game import events
from archie.history.telling import streets

MOVES = (events.Folded, events.Called, events.Raised, events.Discarded)


def test_each_move_falls_in_the_street_that_the_engine_was_on():
    for seed in range(60):
        history = archie.history.HandHistory.from_deal(random_deal(seed), 0)
        hand, stages = history.start(), []
        for step in history.walk(hand):
            if step.verb in ("f", "cc", "cbr", "sd"):
                stages.append(hand.view(None).stage)
        cut = streets(hand.events)
        assert [event for street in cut for event in street.events] == list(hand.events)
        assert [s.stage for s in cut for event in s.events if isinstance(event, MOVES)] == stages
        assert len({street.stage for street in cut}) == len(cut)
