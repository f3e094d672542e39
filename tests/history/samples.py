"""Hands for the history tests: one written as a player would, and any number played at random."""

import dataclasses
import random

import archie
from archie.history import HandHistory
from archie.history.notation import step_of

CASINO = """\
# Friday night.
variant = "FArchie"
antes = [0, 0, 0]
blinds_or_straddles = [10, 20, 0]
small_bet = 20
big_bet = 40
starting_stacks = [400, 1480, 600]
players = ["Ann", "Bob", "Cy"]
actions = [
  "d dh p1 ??????????",
  "d dh p2 ??????????",
  "d dh p3 Kd6s4c3h2h",
  "p3 cbr 40",
  "p1 f",
  "p2 cc # he defends everything",
  "p2 sd ??????",
  "p3 sd Kd",
  "d dh p2 ??????",
  "d dh p3 Qs",
  "p2 cc",
  "p3 cc",
  "p2 sd ????",
  "p3 sd Qs",
  "d dh p2 ????",
  "d dh p3 7c",
  "p2 cbr 40",
  "p3 cc",
  "p2 sd ??",
  "p3 sd",
  "d dh p2 ??",
  "p2 cc",
  "p3 cc",
  "p2 sm JcJd9h9s5d",
  "p3 sm 7c6s4c3h2h",
]
finishing_stacks = [390, 1485, 605]
"""


def random_rules(luck):
    ante_only = {"ante": 4, "small_blind": 0, "big_blind": 0, "big_blind_ante": 0}
    return archie.Rules.preset(
        luck.choice(["wsop", "pagat", "barge", "777"]),
        betting=luck.choice(["fixed-limit", "fixed-limit", "pot-limit", "no-limit"]),
        nobody_qualifies=luck.choice(["split", "best-high", "carry-over"]),
        high_qualifier=luck.choice(["99", "66", "two pair", "flush", "none"]),
        odd_chip=luck.choice(["high", "position"]),
        cap=luck.choice([None, 3, 5]),
        limping=luck.random() < 0.8,
        ante=luck.choice([0, 0, 1, 3]),
        small_blind=luck.choice([0, 3, 5, 10]),
        big_blind_ante=luck.choice([0, 0, 0, 10]),
        ante_trimming=luck.random() < 0.7,
        decimals=luck.choice([0, 0, 2]),
    ).replace(**ante_only if luck.random() < 0.1 else {})


def random_deal(seed, *, rules=None, stop=None):
    """A hand of random moves. In one of three nobody folds, which runs the stub out."""
    luck = random.Random(seed)
    seats, folds = luck.randint(2, 7), luck.choice([0, 0.1, 0.3])
    deal = archie.Deal(
        rules or random_rules(luck),
        [luck.choice([2, 9, 25, 61, 200, 200, 999]) for _ in range(seats)],
        seed=seed,
        dead_small_blind=luck.random() < 0.2,
        posters=[seat for seat in range(seats) if luck.random() < 0.1],
        carried_in=luck.choice([0, 0, 45]),
    )
    if deal.opening.may_straddle and luck.random() < 0.3:
        deal = archie.Deal(**deal.opening._replace(straddle=True)._asdict(), seed=seed)
    fewest, moves = luck.choice([0, 0, 2, 4]), 0
    while deal.to_act is not None and moves != stop:
        moves += 1
        if deal.drawing:
            deal.discard(luck.sample(deal.cards(deal.to_act), luck.randint(fewest, 5)))
        elif luck.random() < folds:
            deal.fold()
        elif deal.raise_range and (luck.random() < 0.25 or not deal.can_call):
            deal.raise_to(luck.randint(*deal.raise_range))
        else:
            deal.check_or_call()
    return deal


def face_up(deal):
    steps = filter(None, map(step_of, deal.events))
    history = HandHistory.from_deal(deal, None)
    return dataclasses.replace(history, actions=tuple(map(str, steps)))


def random_history(seed, **options):
    return HandHistory.from_deal(random_deal(seed, **options), 0, table="Test", number=seed)


def written(stacks, actions, **fields):
    """A hand at the default stakes. `actions` is split at commas, and `fields` are TOML text."""
    seats = len(stacks)
    fields = {
        "variant": '"FArchie"',
        "antes": [0] * seats,
        "blinds_or_straddles": [5, 10] + [0] * (seats - 2),
        "small_bet": 10,
        "big_bet": 20,
        "starting_stacks": stacks,
        "actions": [action.strip() for action in actions.split(",")],
    } | fields
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value is not None)
