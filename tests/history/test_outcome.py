import dataclasses
import random

from history.samples import face_up, random_deal

from archie.cards.notation import DECK
from archie.history import HandHistory
from archie.history.outcome import Outcome, ordinary_outcome


def spoil(actions, luck):
    actions, at = list(actions), luck.randrange(len(actions))
    action, card = actions[at], luck.choice([*map(str, DECK), "??", "??", "??"])
    player = action.split()[2 if action[0] == "d" else 0]
    actions[at : at + 1] = luck.choice(
        [
            [],
            [action, action],
            [luck.choice(actions)],
            [action, luck.choice(actions)],
            [action.replace(player, f"p{luck.randint(1, 9)}")],
            [action[:-2] + card],
            [action + card],
            [action + action[-2:]],
            [action[:-2]],
            [f"{player} {luck.choice(['f', 'cc', 'sd', 'sm', 'cbr 20', 'cbr 999999999999999'])}"],
            [f"{action}\n{player} cc"],
        ]
    )
    return tuple(actions[: luck.choice([None, at + 1, at + 2])])


def test_the_compiled_check_accepts_nothing_that_a_replay_would_not():
    accepted = refused = 0
    for seed in range(300):
        luck, deal = random.Random(seed), random_deal(seed)
        true = luck.choice([face_up(deal), HandHistory.from_deal(deal, 0)])
        for actions in [true.actions] + [spoil(true.actions, luck) for _ in range(15)]:
            history = dataclasses.replace(true, actions=actions, finishing_stacks=None)
            try:
                quick = ordinary_outcome(history)
            except ValueError:
                quick = None
            if quick:
                assert quick == Outcome.of(history.replay())
            accepted += bool(quick)
            refused += not quick
    assert accepted > 500 < refused
