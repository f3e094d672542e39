"""Play a random limit hand, and tell it as a player might, in a random style."""

import dataclasses
import random

import archie
from archie.cards.naming import RANK_NAMES, with_article
from archie.history import HandHistory, one_line
from archie.history.notation import CALL, DEAL, DRAW, FOLD, RAISE

PLACES = {
    "UTG": ["UTG", "under the gun"],
    "HJ": ["HJ", "the hijack"],
    "CO": ["CO", "the cutoff"],
    "BTN": ["BTN", "the button"],
    "SB": ["SB", "the small blind"],
    "BB": ["BB", "the big blind"],
}
NUMBERS = ["0", "one", "two", "three", "four", "five"]


def played(luck):
    """It stops at a bet or before the showdown, and the hero never folds."""
    deal = archie.Deal(archie.Rules(), [1000] * luck.choice([2, 6, 6]), seed=luck.getrandbits(32))
    hero, moves = luck.randrange(deal.seats), luck.randint(4, 26)
    while deal.to_act is not None and (moves > 0 or deal.drawing or not deal.round):
        moves -= 1
        if deal.drawing:
            deal.discard(luck.sample(deal.cards(deal.to_act), luck.choice([0, 1, 1, 2, 2, 3])))
        elif deal.to_act != hero and deal.to_call and luck.random() < (0.1 if deal.round else 0.5):
            deal.fold()
        elif deal.raise_range and luck.random() < 0.3:
            deal.raise_to(deal.raise_range[0])
        else:
            deal.check_or_call()
    history = HandHistory.from_deal(deal, hero)
    bets = tuple(action for action in history.actions if " sm" not in action)
    return dataclasses.replace(history, actions=bets, finishing_stacks=None)


def cards_in_words(cards, luck):
    ranks = [str(card)[0].replace("T", luck.choice(["T", "10"])) for card in cards]
    named = [with_article(luck.choice([RANK_NAMES[card.rank], str(card)[0]])) for card in cards]
    ways = [luck.choice(["", " ", "-", ", ", ","]).join(ranks), " ".join(map(str, cards))]
    return luck.choice(ways + [" and ".join(named)] * (len(cards) < 4))


def narrated(history, luck):
    hero, names, hand = history.hero, one_line.seat_names(history), history.start()
    clauses, draws, last = [], {}, None

    def say(seat, *verbs, rest=""):
        nonlocal last
        verb, *more = luck.choice(verbs).split()
        is_alone = sum(hand.view(None).live) == 2 and hand.round
        who = (
            "I" if seat == hero else luck.choice(PLACES[names[seat]] + ["he"] * 2 * bool(is_alone))
        )
        verb += (
            ""
            if seat == hero or verb.endswith(("ed", "ew", "ook"))
            else "es"
            if verb[-2:] == "ch"
            else "s"
        )
        words = " ".join([verb, *more, rest]).strip()
        if seat == last and luck.random() < 0.7:
            clauses[-1] += luck.choice([" and ", " and ", ", "]) + words
        else:
            clauses.append(f"{who} {words}")
        last = seat

    def tell_the_draw():
        for seat in luck.sample(list(draws), len(draws)):
            thrown, caught = draws[seat]
            if not thrown:
                say(seat, "stand pat", "stay pat")
            elif seat != hero:
                say(
                    seat,
                    "draw",
                    "take",
                    "drew",
                    rest=luck.choice([str(len(thrown)), NUMBERS[len(thrown)]]),
                )
            else:
                say(seat, "throw", "discard", "pitch", rest=cards_in_words(thrown, luck))
                say(seat, "get", "catch", rest=cards_in_words(caught, luck))
        draws.clear()

    for step in history.walk(hand):
        if step.verb == DEAL and step.seat in draws:
            draws[step.seat][1] = step.cards
        elif step.verb == DEAL and step.seat == hero:
            seat, cards = luck.choice(PLACES[names[hero]]), cards_in_words(step.cards, luck)
            clauses.append(luck.choice([f"I'm {seat} with {cards}", f"I have {cards} in {seat}"]))
        elif step.verb == DRAW:
            if step.seat in draws:
                tell_the_draw()
            draws[step.seat] = [step.cards, ()]
        elif step.verb in (FOLD, CALL, RAISE):
            tell_the_draw()
            if step.verb == RAISE:
                is_bet = hand.round and not hand.to_call
                say(step.seat, *(["bet", "lead", "fired"] if is_bet else ["raise", "raised"]))
            elif step.verb == CALL:
                say(step.seat, *(["call", "called"] if hand.to_call else ["check", "checked"]))
            else:
                say(step.seat, "fold", "folded")
    tell_the_draw()
    marks = luck.choice([[", "], [". "], [", ", ". ", " and ", ", then "], [" "], ["\n"]])
    text = "heads-up, " * (hand.seats == 2) + "".join(c + luck.choice(marks) for c in clauses[:-1])
    return luck.choice([str, str, str.lower, str.upper])(text + clauses[-1])


def story(seed):
    luck = random.Random(seed)
    history = played(luck)
    return history, narrated(history, luck)
