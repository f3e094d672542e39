"""Moves, and whole hands, as a player types them at the terminal."""

import re
import sys

from archie.cards.notation import Cards, parse_cards, plain
from archie.cli.output import err
from archie.errors import IllegalMoveError, NotationError
from archie.game.actions import Action, CheckOrCall, Discard, Fold, RaiseTo
from archie.game.rules import Rules
from archie.game.sizes import HALF_POT, POT, sized
from archie.game.view import View
from archie.history import HandHistory, HistoryError, one_line

HELP = """\
To bet: f to fold, c to check or call, r to raise. Where the size is free: r 60, half, pot, all in.
To draw: the cards to throw (Kd Qs), their positions (1 3), keep 9h 9s, all, or p to stand pat."""
_RAISE = re.compile(r"(?:(?:raise|bet|r|b) ?(?:to )?)?([$€£]?[\d.,]+)?")


def read_hand(text: str, rules: Rules | None = None, *, fill: bool = True) -> HandHistory:
    """A hand in one line. It prints what was filled in, and a refusal says how to go on."""
    found = one_line.reading(text, rules, fill=fill)
    if found.problem:
        lines = [found.problem, f"Read so far: {one_line.write(found.history)}"]
        offers = " | ".join(offer.label for offer in found.offers)
        raise HistoryError("\n".join(lines + [f"Next: {offers}"] * bool(offers)))
    for note in found.notes:
        err.print(note, style="yellow", soft_wrap=True)
    return found.history


def question(view: View) -> str:
    """The choices of the seat to act."""
    if view.drawing:
        return "Throw which? (cards, positions, or p to stand pat)"
    amount = view.rules.format
    choices = ["(f)old"] if view.to_call else []
    if view.can_call:
        choices.append(f"(c)all {amount(view.to_call)}" if view.to_call else "(c)heck")
    if view.raise_range:
        least, most = view.raise_range
        verb = "(r)aise to" if any(view.wagers) else "(b)et"
        choices.append(f"{verb} {amount(least)}" + f"-{amount(most)}" * (most > least))
    return ", ".join(choices) + "?"


def read_move(text: str, view: View, cards: Cards) -> Action:
    """What `text` asks for. `cards` are the player's, in the order shown."""
    words = " ".join(text.lower().split())
    return _read_draw(words, cards) if view.drawing else _read_bet(words, view)


def _read_bet(words: str, view: View) -> Action:
    assert view.seat is not None
    amount = view.rules.format
    if words in ("f", "fold"):
        return Fold()
    if words in ("check", "k", "x") and view.to_call:
        raise IllegalMoveError(f"you cannot check: it is {amount(view.to_call)} to call")
    if words in ("c", "call", f"call {amount(view.to_call)}", "check", "k", "x"):
        return CheckOrCall()
    least, most = view.raise_range or (0, 0)
    if words in ("all in", "all-in", "allin"):
        stack = view.stacks[view.seat]
        return CheckOrCall() if stack == view.to_call else RaiseTo(stack + view.wagers[view.seat])
    if words in ("pot", "half", "half pot") and view.rules.betting != "fixed-limit":
        size, price = POT if words == "pot" else HALF_POT, view.wagers[view.seat] + view.to_call
        wanted = sized(size, price, view.pot + view.to_call, 0, sys.maxsize)
        return RaiseTo(min(max(wanted, least), most))
    if match := _RAISE.fullmatch(words):
        if match[1]:
            return RaiseTo(view.rules.parse(match[1], "a bet"))
        if match[0] and least == most:
            return RaiseTo(least)
        if match[0]:
            low, high = amount(least), amount(most)
            raise IllegalMoveError(f"say how much, from {low} to {high}, as in r {low}")
    raise NotationError(f"{words!r} is not a move: type one of the letters in brackets")


def _read_draw(words: str, cards: Cards) -> Discard:
    if words in ("p", "pat", "stand pat", "stand", "none", "0"):
        return Discard()
    if words == "all":
        return Discard(cards)
    keeping = words.startswith("keep")
    words = plain(re.sub(r"^(keep|throw|discard) ?", "", words))
    if re.fullmatch(r"[\d ,]+", words):
        named = parse_cards([_at(int(place), cards) for place in re.findall(r"\d", words)])
    else:
        named = parse_cards(words)
    if not named:
        raise NotationError("name some cards, or type p to stand pat")
    for card in named:
        if card not in cards:
            raise IllegalMoveError(f"you do not hold {card}")
    return Discard([card for card in cards if (card in named) != keeping])


def _at(position: int, cards: Cards) -> int:
    if not 1 <= position <= len(cards):
        raise NotationError(f"there is no position {position}: use 1 to 5, or name cards as 9h")
    return cards[position - 1]
