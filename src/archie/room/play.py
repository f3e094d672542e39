"""Dealing a hand, moving in it and settling it."""

import datetime
from dataclasses import replace

from archie.cards import randomness
from archie.game.actions import Action, CheckOrCall, Discard, Fold
from archie.game.orbit import Lineup
from archie.game.rules import Rules
from archie.room import buys, corrections, ending, seats, terms
from archie.room.records import HandRecord, Note
from archie.room.settings import THE_POT, TableError
from archie.room.table import Table

BANK_REGAINED = 2
"""Seconds that a time bank gets back with each hand."""


def deal(table: Table) -> None:
    """Start the next hand, if there are players for one."""
    earlier, table.notes = table.notes, []
    ending.pay_claims(table)
    terms.take_effect(table)
    ready, rules = table.ready, table.rules
    posting = [chair for chair, player in ready.items() if player.posts]
    lineup = table.orbit.next_hand(ready, posting, blinds=rules.big_blind > 0)
    if lineup is None:
        table.notes[:0] = earlier
        return
    # What had to be done before the deal opens the new hand's log.
    table.notes = [note._replace(moves=0) for note in table.notes]
    if lineup.carried_in:
        carried = f"starts with {table.amount(lineup.carried_in)} carried over"
        table.notes.append(Note(THE_POT, carried, 0))
    if table.hand and rules != table.hand.rules:
        table.changed_at = table.number + 1
    dealt = [ready[chair] for chair in lineup.chairs]
    for player in dealt:
        player.bank_spent = max(player.bank_spent - BANK_REGAINED, 0)
        player.sitting_out = player.dealt_away = player.is_away
    table.hand = HandRecord(
        number=table.number + 1,
        started=datetime.datetime.now(datetime.UTC),
        rules=rules,
        lineup=_with_straddle(table, lineup, rules),
        players=[table.seated[chair] for chair in lineup.chairs],
        names=[player.name for player in dealt],
        stacks=[player.stack for player in dealt],
        seed=f"{randomness.fresh_seed():x}",
    )
    table.began = table.began or table.hand.started


def act(table: Table, action: Action) -> None:
    """Play for the player whose turn it is, and settle up if that ends the hand."""
    hand = _in_progress(table)
    hand.play(action)
    if hand.deal.is_over:
        _settle(table, hand)


def move_for_absent(table: Table) -> Action:
    """Stand pat, check or fold."""
    deal = _in_progress(table).deal
    is_free = deal.can_call and not deal.to_call
    return Discard() if deal.drawing else CheckOrCall() if is_free else Fold()


def act_for_absent(table: Table) -> None:
    act(table, move_for_absent(table))


def act_for_leaver(table: Table) -> None:
    """Fold, even if checking is free. Nobody can fold in a draw, so there stand pat."""
    act(table, Discard() if _in_progress(table).deal.drawing else Fold())


def time_out(table: Table) -> None:
    """Start the time bank of the player to act. Once that is gone, act, and they are away."""
    if table.actor and not (player := table.players[table.actor]).absent:
        if (bank := table.bank_of(player)) and table.banking != table.decision:
            table.banking = table.decision
            return
        player.bank_spent += bank
        player.absent = True
        table.note(player, "runs out of time")
    act_for_absent(table)


def _with_straddle(table: Table, lineup: Lineup, rules: Rules) -> Lineup:
    if not table.straddles:
        return lineup
    ready = table.ready
    chair = lineup.straddler(rules, {chair: player.stack for chair, player in ready.items()})
    return replace(lineup, straddle=chair is not None and ready[chair].straddles)


def _settle(table: Table, hand: HandRecord) -> None:
    table.orbit.finish(hand.lineup, hand.deal)
    table.claimants = {chair: table.seated[chair] for chair in table.orbit.claimants}
    dealt = {player_id: table.players[player_id] for player_id in hand.players}
    if any(player.owner for player in dealt.values()):
        table.unfiled.append(hand)
    if table.next_terms:
        buys.refuse_outside(table, table.next_terms)
    for (player_id, player), stack in zip(dealt.items(), hand.deal.stacks, strict=True):
        player.stack = stack
        if player.rebuying_to and not (player.leaving or table.ending):
            buys.top_up(table, player_id, player.rebuying_to, player.rebuying_most)
    corrections.make_waiting(table)
    ending.pay_claims(table)
    for player, before in zip(dealt.values(), hand.stacks, strict=True):
        if table.settings.tournament and not player.stack:
            player.out_at = (hand.number, before)
    buys.restock_bots(table)
    ending.announce_places(table, dealt.values())
    for player_id, player in dealt.items():
        if player.leaving:
            seats.leave(table, player_id)
    ending.look_for_winner(table)
    terms.take_effect(table)


def _in_progress(table: Table) -> HandRecord:
    if (hand := table.playing) is None:
        raise TableError("no hand is being played")
    return hand
