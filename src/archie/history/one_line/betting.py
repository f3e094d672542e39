"""The bets of a line, checked against all that their words imply."""

import dataclasses
import re
from decimal import ROUND_HALF_DOWN

from archie.history.notation import CALL, FOLD, RAISE, HistoryError
from archie.history.one_line.grammar import BETS, Clause, Size
from archie.history.one_line.story import Story
from archie.history.one_line.words import NUMBER, number_in


def bets(story: Story, clause: Clause) -> None:
    moves = story.moves
    if clause.is_faced and _is_told(story, clause):
        return
    first = moves.reach_bet(None) if not clause.who or moves.hand.drawing else 0
    if clause.who:
        is_plain = len(clause.who) == 1 and clause.who[0].kind in ("seat", "hero", "villain")
        seats = story.several(clause, [] if is_plain else moves.yet_to_bet)
    else:
        first = (
            next((seat for seat in moves.yet_to_bet if seat in story.only), first)
            if story.only
            else first
        )
        seats = [story.unsaid(clause, first)]
    if len(seats) > 1 and clause.verb == "raise":
        raise HistoryError("give each raise its own player")
    for seat in seats:
        if moves.hand.is_over and clause.verb == "fold" and len(seats) > 1:
            break  # "Everyone folds" leaves the big blind the pot.
        _bet(story, moves.reach_bet(seat), clause)


def _is_told(story: Story, clause: Clause) -> bool:
    moves, who = story.moves, clause.who[0]
    verb = RAISE if clause.verb == "raise" else CALL
    seats = [step.seat for step in moves.this_round if step.verb == verb][-1:]
    if not seats or seats == [story.hero] or _level(clause.word) > moves.bets:
        return False
    return who.kind == "some" or seats == [story.seat(who)]


def _bet(story: Story, seat: int, clause: Clause) -> None:
    moves, hand, verb, size = story.moves, story.moves.hand, clause.verb, clause.size
    name, owed, story.last = moves.names[seat], hand.to_call, seat
    if verb in ("fold", "muck"):
        return moves.bet(seat, FOLD)
    if verb == "check" and owed:
        raise HistoryError(f"{name} cannot check, with {hand.rules.format(owed)} to call")
    if verb == "call" and not owed and len(clause.word) > 1 and (hand.round or moves.bets > 1):
        raise HistoryError(f"{name} has no bet to call")
    if "limp" in clause.word and (hand.round or moves.bets > 1):
        raise HistoryError(f"{name} cannot limp once the pot is raised: write 'calls'")
    if verb == "check" or (verb == "call" and not size):
        return moves.bet(seat, CALL)
    view = hand.view(None)
    price = view.wagers[seat] + owed
    if verb == "call" or (verb == "all_in" and owed == view.stacks[seat]):
        said = _chips(story, size, 0, 0) if size and size.unit != "all" else view.stacks[seat]
        if said not in (owed, price):
            raise HistoryError(f"{name} has {hand.rules.format(owed)} to call")
        return moves.bet(seat, CALL)
    _require_level(story, name, clause.word)
    hand.allow_recorded_raise()
    if hand.raise_range is None:
        raise HistoryError(f"{name} may not raise now, only call or fold")
    (least, most), rules = hand.raise_range, hand.rules
    if not size and "pot" in clause.word:
        size = Size("pot")
    if (verb == "all_in" and not size) or (size and size.unit == "all"):
        amount = view.wagers[seat] + view.stacks[seat]
    elif size:
        amount = _chips(story, size, price, view.pot + owed)
        if size.unit == "pot":
            amount = min(max(amount, least), most)
        elif size.unit == "to" and amount < least and price + amount == least == most:
            amount = most  # In limit, a raise of 10 can only be by 10.
    elif least == most or rules.betting == "fixed-limit" or clause.word.startswith("min"):
        amount = least if clause.word.startswith("min") else most
    else:
        raise HistoryError(f"say how much, as in '{clause.word} {rules.format(least)}'")
    if not least <= amount <= most:
        hint = ", unless the line says 'no limit'" * (rules.betting == "fixed-limit")
        limits = " to ".join(map(rules.format, sorted({least, most})))
        raise HistoryError(f"{name} may make it {limits}, not {rules.format(amount)}{hint}")
    moves.bet(seat, RAISE, amount)
    if clause.word.startswith("cap") and moves.is_betting and moves.hand.raise_range:
        raise HistoryError("the betting is not capped yet: write 'raises', or set 'cap 4'")
    return None


def _chips(story: Story, size: Size, price: int, pot: int) -> int:
    rules = story.table.rules
    if size.unit == "pot":
        return price + int((size.number * pot).to_integral(ROUND_HALF_DOWN))
    if size.unit in ("x", "bb"):
        return round(size.number * (price if size.unit == "x" else rules.unit))
    chips = rules.parse(f"{size.number:f}", "a bet") + price * (size.unit != "to")
    if size.by is not None and rules.parse(f"{size.by:f}", "a raise") != chips - price:
        raise HistoryError(f"the bet is {rules.format(price)}, so those amounts do not add up")
    return chips


def _require_level(story: Story, name: str, word: str) -> None:
    """A 3-bet needs a raise before it, and a lead needs no bet before it."""
    bets, is_first_round = story.moves.bets, not story.moves.hand.round
    is_unopened = bets == is_first_round * bool(story.table.rules.big_blind)
    if level := _level(word):
        fits = level == bets + 1
    elif re.match("re|rr|squeez", word):
        fits = not is_unopened
    elif word.startswith("open") or (re.search("bet|lead|led|donk", word) and not is_first_round):
        fits = is_unopened
    else:
        fits = bool(bets) or is_first_round or not word.startswith("raise")
    if not fits:
        there = "is no bet" if not bets else "is one bet" if bets == 1 else f"are {bets} bets"
        raise HistoryError(f"there {there} before {name} in this round, so '{word}' does not fit")


def check_then(story: Story, clause: Clause) -> None:
    """Heads-up, "check-raises" tells of the bet in between as well."""
    moves = story.moves
    seat = story.one(clause)
    seat = moves.reach_bet(story.unsaid(clause, moves.reach_bet(None)) if seat is None else seat)
    if not moves.hand.to_call:
        moves.bet(seat, CALL)
        sizes = moves.hand.raise_range
        if len(moves.live) > 2 or not moves.is_betting or not sizes or sizes[0] < sizes[1]:
            raise HistoryError("give the check, the bet and the answer as three moves")
        moves.bet(moves.reach_bet(None), RAISE, sizes[0])
    answer = re.sub("^(?:check(?:s|ed)?|x)(?:[-/ ]|and|then)*", "", clause.word)[0]
    verb = {"r": "raise", "c": "call", "f": "fold"}[answer]
    _bet(story, seat, dataclasses.replace(clause, verb=verb, word=verb))


def pass_to(story: Story, clause: Clause) -> None:
    moves, seat = story.moves, story.seat(clause.who[0])
    waiting = moves.yet_to_bet
    for other in waiting[: waiting.index(seat)] if seat in waiting else ():
        if clause.word in ("check", "limp"):
            verb = "call" if clause.word == "limp" else "check"
            _bet(story, other, dataclasses.replace(clause, verb=verb))
    moves.reach_bet(seat)
    story.is_placed = not story.next_of(BETS)


def limped(story: Story, count: int) -> None:
    """The big blind is in, then the hero and whoever is named, then the first to act."""
    moves, waiting = story.moves, story.moves.yet_to_bet
    if any(map(moves.has_acted, moves.live)) or not 2 <= count <= len(waiting):
        raise HistoryError(f"this cannot be a pot that {count} players limped into")
    sure = {waiting[-1], story.hero, *story.named_later()}
    seats = sorted(waiting, key=lambda seat: seat not in sure)[:count]
    for seat in filter(seats.__contains__, waiting):
        moves.bet(moves.reach_bet(seat), CALL)
    if unnamed := [moves.names[seat] for seat in seats if seat not in sure]:
        story.moves.notes.append(f"The other limpers are taken to be {', '.join(unnamed)}.")


def _level(word: str) -> int:
    """3 for "3-bets" or "made it three bets", and 0 for a verb with no number."""
    found = re.search(rf"({NUMBER})[- ]?b", word)
    return number_in(found[1]) if found else 0
