"""The host's corrections to stacks."""

from archie.room import buys, terms
from archie.room.records import Correction
from archie.room.settings import MAX_STACK, TableError
from archie.room.table import Table

MAX_CORRECTIONS = 100


def correct(table: Table, correction: Correction) -> None:
    """Change a stack: now, or after the hand in progress."""
    if table.settings.tournament:
        raise TableError("stacks cannot be corrected in a tournament")
    if len(table.corrections) >= MAX_CORRECTIONS:
        raise TableError(f"a table takes at most {MAX_CORRECTIONS} corrections")
    if correction.giver == correction.taker:
        raise TableError("a correction takes chips from one player, or gives them to another")
    if correction.chips > MAX_STACK:
        raise TableError(f"a correction is at most {table.amount(MAX_STACK)}")
    if correction.giver is None:
        terms.check_chips(table, table.next_terms or table.settings.terms, correction.chips)
    elif (giver := table.players[correction.giver]).holding < correction.chips:
        raise TableError(f"{giver.name} has only {table.amount(giver.holding)}")
    table.corrections.append(correction)
    if not table.playing:
        make_waiting(table)
        buys.restock_bots(table)


def make_waiting(table: Table) -> None:
    for correction in table.corrections:
        if correction.after_hand is not None:
            continue
        giver, taker = correction.giver, correction.taker
        if giver:
            # The hand that it waited for may have taken some of the chips.
            correction.chips = min(correction.chips, table.players[giver].holding)
        for player_id, chips in ((giver, -correction.chips), (taker, correction.chips)):
            if player_id:
                table.players[player_id].receive(chips)
                table.players[player_id].bought += 0 if giver and taker else chips
        correction.after_hand = table.number
        table.note(None, words(table, correction))


def words(table: Table, correction: Correction) -> str:
    """What the host does, such as "moves 20 from Bob to Ann"."""
    giver, taker = (key and table.players[key].name for key in (correction.giver, correction.taker))
    chips = table.amount(correction.chips)
    if giver and taker:
        return f"moves {chips} from {giver} to {taker}"
    change = f"takes {chips} from" if giver else f"adds {chips} to"
    return f"{change} the stack and buy-in of {giver or taker}"
