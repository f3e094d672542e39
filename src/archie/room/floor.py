"""The floor: who may ask what of a table, and what then happens."""

from collections.abc import Collection
from dataclasses import replace

from archie.room import buys, chat, corrections, ending, ledger, play, seats, terms
from archie.room import commands as asked
from archie.room.commands import TableCommand, Visitor
from archie.room.records import Correction, Player, action_of
from archie.room.settings import THE_HOST, TableError, guest_name
from archie.room.table import Table

BOT_NAMES = ("Heron", "Magpie", "Osprey", "Plover", "Raven", "Swift", "Wren")
HOME_GAME = "home-game"
HOME_GAME_STYLES = ("loose", "aggressive", "loose", "never-bluffs", "loose", "tight", "loose")
"""The bots that `HOME_GAME` seats, in turn."""

_FOR_THE_SERVERS_HOST = ("season", "settled", "club")
_AFTER_THE_END = ("say", "mute", "muted", "show", *_FOR_THE_SERVERS_HOST)


def obey(table: Table, who: Visitor, command: TableCommand, levels: Collection[str] = ()) -> None:
    """Carry out a command, or refuse it and change nothing. `levels` are the bots on offer."""
    if table.ended and command.do not in _AFTER_THE_END:
        raise TableError("this game is over")
    player_id = table.id_of(who.player)
    if isinstance(command, asked.Sit):
        _sit(table, who, command)
    elif isinstance(command, asked.Say):
        _say(table, who, command.text)
    elif isinstance(command, asked.Managing):
        if command.do in _FOR_THE_SERVERS_HOST and not who.is_host:
            raise TableError("only the host of the club may do that")
        if not table.is_run_by(who.player):
            raise TableError("only the host may do that")
        _manage(table, command, levels)
    elif player_id is None or table.players[player_id].chair is None:
        raise TableError("take a seat first")
    else:
        _play(table, who, player_id, command)


def may_hurry(table: Table, player_id: str) -> bool:
    """Whether this is the only person here, and the hand is over for them."""
    player = table.players[player_id]
    if table.people != [player_id] or not table.hand or not player.stack or player.is_away:
        return False
    return not table.hand.is_live(player_id)


def _sit(table: Table, who: Visitor, command: asked.Sit) -> None:
    runs_it = table.is_run_by(who.player)
    if table.locked and not runs_it:
        raise TableError("the host has closed this table to new players")
    stack = table.settings.buy_in(command.stack)
    must_ask = table.approving and not runs_it and not table.settings.tournament
    name = command.name if runs_it else guest_name(command.name)
    newcomer = Player(name, owner=who.player, posts=command.post)
    player_id = seats.sit(table, newcomer, 0 if must_ask else stack, command.chair)
    if must_ask:
        buys.ask(table, player_id, stack)


def _say(table: Table, who: Visitor, text: str) -> None:
    player_id, runs_it = table.id_of(who.player), table.is_run_by(who.player)
    if player_id is None and not runs_it:
        raise TableError("take a seat to chat")
    player = table.players[player_id] if player_id else Player(THE_HOST)
    if not runs_it and (table.muted or player.muted):
        raise TableError(f"the host has muted {'the chat' if table.muted else 'you'}")
    chat.say(table.chat, player.name, text)


def _play(table: Table, who: Visitor, player_id: str, command: asked.Playing) -> None:
    player = table.players[player_id]
    match command:
        case asked.Act():
            if command.decision != table.decision:
                raise TableError("that decision has already been made")
            if table.actor != player_id:
                raise TableError("it is not your turn")
            if table.paused:
                raise TableError("the game is paused")
            play.act(table, action_of(command.move))
            player.absent = False
        case asked.Next():
            if command.hand != table.number or not may_hurry(table, player_id):
                raise TableError("the next hand cannot be dealt yet")
            table.hurried = command.hand
        case asked.Show():
            _show(table, player_id, command)
        case asked.ComeBack():
            player.sitting_out = player.absent = player.dealt_away = False
            player.posts = command.post or table.settings.tournament is not None
        case asked.Rebuy():
            must_ask = table.approving and not table.is_run_by(who.player)
            buy = buys.ask if must_ask else buys.top_up
            buy(table, player_id, table.settings.buy_in(command.stack))
        case asked.Straddle(on=on):
            if on and not table.straddles:
                raise TableError("this table does not allow straddles")
            player.straddles = on
        case asked.Personal(do="sit_out"):
            player.sitting_out = True
        case asked.Personal(do="leave"):
            seats.leave(table, player_id)


def _show(table: Table, player_id: str, command: asked.Show) -> None:
    hand = table.hand
    if hand is None or hand.number != command.hand:
        raise TableError("that hand's cards are gone")
    if (seat := hand.seat_of(player_id)) is None:
        raise TableError("you have no cards in this hand")
    if command.on and seat not in hand.showing:
        hand.showing.append(seat)
    elif not command.on and seat in hand.showing:
        if not table.playing:
            raise TableError("your cards have already been shown")
        hand.showing.remove(seat)


def _manage(table: Table, command: asked.Managing, levels: Collection[str]) -> None:
    match command:
        case asked.AddBots():
            _add_bots(table, command, levels)
        case asked.Remove():
            _remove(table, command)
        case asked.Mute(name=name, on=on):
            player = table.players[_player(table, name)]
            player.muted = on
            if on:
                table.chat = [said for said in table.chat if said.name != player.name]
        case asked.AnswerRequest(code=code, yes=yes):
            buys.answer(table, code, yes)
        case asked.Correct(chips=amount, giver=giver, taker=taker):
            chips = table.settings.rules.parse(amount, "a correction", 1)
            giver_id, taker_id = (_player(table, name) if name else None for name in (giver, taker))
            corrections.correct(table, Correction(chips, giver_id, taker_id))
        case asked.Change():
            terms.change(table, command.read(table.next_terms or table.settings.terms))
        case asked.Switch(do="paused", on=on):
            if table.hand and on != table.paused:
                table.note(None, "pauses the game" if on else "resumes the game")
            table.paused = on
            table.banking = "" if on else table.banking
        case asked.Switch(do="settled", on=on):
            ledger.mark_paid(table, on)
        case asked.Switch(do="straddles", on=True) if table.settings.tournament:
            raise TableError("nobody straddles in a tournament")
        case asked.Switch(do=switch, on=on):
            setattr(table, switch, on)
        case asked.SetTime(do="clock", seconds=seconds):
            table.settings = replace(table.settings, clock=seconds)
            table.note(
                None, f"sets the clock to {seconds} seconds" if seconds else "stops the clock"
            )
        case asked.SetTime(do="bank", seconds=seconds):
            table.settings = replace(table.settings, bank=seconds)
            length = "match the clock" if seconds is None else f"{seconds} seconds"
            table.note(None, f"sets the time bank to {length}")
        case asked.SetSeason(name=name):
            table.settings = replace(table.settings, season=name)
        case asked.End() if not table.ending:
            table.note(None, "ends the game" + " after this hand" * bool(table.playing))
            ending.end(table)


def _add_bots(table: Table, command: asked.AddBots, levels: Collection[str]) -> None:
    if command.level not in levels:
        raise TableError(f"{command.level!r} is not a bot: choose {', '.join(levels)}")
    for _ in range(table.settings.chairs - len(table.seated) if command.chair is None else 1):
        bots = (len(table.seated) - len(table.people)) % len(HOME_GAME_STYLES)
        level = HOME_GAME_STYLES[bots] if command.level == HOME_GAME else command.level
        seats.sit(table, Player(_bot_name(table), bot=level), table.settings.stack, command.chair)


def _remove(table: Table, command: asked.Remove) -> None:
    player_id = table.named(command.name)
    if player_id is None or (player := table.players[player_id]).chair is None:
        raise TableError(f"nobody called {command.name} has a seat")
    if command.do == "remove":
        table.note(player, "is removed by the host")
        seats.leave(table, player_id)
    elif not player.bot:
        table.note(player, "is marked as away by the host")
        player.absent = True


def _player(table: Table, name: str) -> str:
    if (player_id := table.named(name)) is None:
        raise TableError(f"nobody here is called {name}")
    return player_id


def _bot_name(table: Table) -> str:
    """A bot that has left gives its name, and its ledger line, to the next."""

    def is_free(name: str) -> bool:
        player = table.players.get(table.named(name) or "")
        return player is None or (player.bot is not None and player.chair is None)

    spares = (f"Bot {number}" for number in range(1, len(table.players) + 2))
    return next(filter(is_free, (*BOT_NAMES, *spares)))
