"""The floor: who may ask what of a table, and what then happens."""

import secrets
from collections.abc import Collection
from dataclasses import replace

from archie.room import chat
from archie.room import commands as asked
from archie.room.commands import HOST, Command, Visitor
from archie.room.corrections import Correction
from archie.room.records import Handover, Player, Request, action_of
from archie.room.settings import TableError
from archie.room.table import Table

BOT_NAMES = ("Heron", "Magpie", "Osprey", "Plover", "Raven", "Swift", "Wren")
MAX_REQUESTS = 20


def obey(
    table: Table,
    who: Visitor,
    command: Command,
    levels: Collection[str] = (),
    online: Collection[str] = (),
) -> None:
    """Carry out a command, or refuse it and change nothing.

    `levels` are the bots on offer, and `online` the people who are connected.
    """
    if table.ended and not _outlasts_the_game(command):
        raise TableError("this game is over")
    player_id = table.id_of(who.player)
    if isinstance(command, asked.Sit):
        _sit(table, who, command)
    elif isinstance(command, asked.ClaimSeat):
        _claim(table, who, command.name)
    elif isinstance(command, asked.Say):
        _say(table, who, command.text)
    elif isinstance(command, asked.Managing):
        if not who.is_host:
            raise TableError("only the host may do that")
        _manage(table, command, levels, online)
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


def holds_cards(table: Table, player_id: str, online: Collection[str]) -> bool:
    """Whether a seat is being played right now. Taking it over would show its cards."""
    is_dealt_in = table.playing is not None and player_id in table.playing.players
    return is_dealt_in and table.players[player_id].owner in online


def ask_for_namesake(table: Table, who: Visitor, games: Collection[Table]) -> str:
    """Ask for the hands of the last guest to play under this one's name. Returns that night's."""
    if who.is_host or (player_id := table.id_of(who.player)) is None:
        raise TableError("that is for a guest who has sat at this table")
    name = table.players[player_id].name
    played = [(game.hand.started, game) for game in games if game.hand]
    for started, game in sorted(played, key=lambda night: night[0], reverse=True):
        owner = game.players[key].owner if (key := game.named(name)) else None
        if owner and owner != HOST.player and not table.id_of(owner):
            night = f"{game.settings.name} on {started.astimezone():%Y-%m-%d}"
            _ask(table, Request(who.player, player_id, namesake=(owner, night)))
            return night
    raise TableError(f"nobody called {name} has played here on another device")


def _outlasts_the_game(command: Command) -> bool:
    lasting = (
        asked.ClaimSeat
        | asked.AnswerRequest
        | asked.Say
        | asked.Mute
        | asked.Show
        | asked.SetSeason
    )
    return isinstance(command, lasting) or command.do in ("settled", "muted")


def _sit(table: Table, who: Visitor, command: asked.Sit) -> None:
    if table.locked and not who.is_host:
        raise TableError("the host has closed this table to new players")
    stack = table.settings.buy_in(command.stack)
    must_ask = table.approving and not who.is_host and not table.settings.tournament
    newcomer = Player(command.name, owner=who.player, posts=command.post)
    player_id = table.sit(newcomer, 0 if must_ask else stack, command.chair)
    table.requests = [request for request in table.requests if request.asker != who.player]
    if must_ask:
        _ask(table, Request(who.player, player_id, stack))


def _claim(table: Table, who: Visitor, name: str) -> None:
    if own := table.id_of(who.player):
        raise TableError(f"this browser already plays here as {table.players[own].name}")
    player_id = _player(table, name)
    player = table.players[player_id]
    if player.owner == HOST.player:
        raise TableError(f"{player.name} is the host: to be the host here, open the host's link")
    if player.bot:
        raise TableError(f"{player.name} is a bot")
    _ask(table, Request(who.player, player_id))


def _ask(table: Table, request: Request) -> None:
    """Give a request its code. It replaces the asker's last of its kind."""
    is_buy = request.stack is not None
    others = [r for r in table.requests if (r.asker, bool(r.stack)) != (request.asker, is_buy)]
    if not is_buy and len(others) >= MAX_REQUESTS:
        raise TableError("the host has too many requests to answer: try again later")
    codes = {str(number) for number in range(100, 1000)} - {r.code for r in table.requests}
    request.code = secrets.choice(list(codes))
    table.requests = [*others, request]


def _say(table: Table, who: Visitor, text: str) -> None:
    player_id = table.id_of(who.player)
    if player_id is None and not who.is_host:
        raise TableError("take a seat to chat")
    player = table.players[player_id] if player_id else Player("The host")
    if not who.is_host and (table.muted or player.muted):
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
            table.act(action_of(command.move))
            player.absent = False
        case asked.Next():
            if command.hand != table.number or not may_hurry(table, player_id):
                raise TableError("the next hand cannot be dealt yet")
            table.hurried = command.hand
        case asked.Show():
            _show(table, player_id, command)
        case asked.ComeBack():
            player.sitting_out = player.absent = False
            player.posts = command.post or table.settings.tournament is not None
        case asked.Rebuy():
            stack = table.settings.buy_in(command.stack)
            table.check_rebuy(player)
            if table.approving and not who.is_host:
                _ask(table, Request(who.player, player_id, stack))
            else:
                table.rebuy(player_id, stack)
        case asked.Straddle(on=on):
            if on and not table.straddles:
                raise TableError("this table does not allow straddles")
            player.straddles = on
        case asked.Personal(do="sit_out"):
            player.sitting_out = True
        case asked.Personal(do="leave"):
            table.leave(player_id)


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


def _manage(
    table: Table, command: asked.Managing, levels: Collection[str], online: Collection[str]
) -> None:
    match command:
        case asked.AddBots(level=level, chair=chair):
            if level not in levels:
                raise TableError(f"{level!r} is not a bot: choose {', '.join(levels)}")
            free = table.settings.chairs - len(table.seated)
            for _ in range(free if chair is None else 1):
                table.sit(Player(_bot_name(table), bot=level), table.settings.stack, chair)
        case asked.Remove():
            _remove(table, command)
        case asked.Mute(name=name, on=on):
            player = table.players[_player(table, name)]
            player.muted = on
            if on:
                table.chat = [said for said in table.chat if said.name != player.name]
        case asked.AnswerRequest():
            _answer(table, command, online)
        case asked.Correct(chips=amount, giver=giver, taker=taker):
            chips = table.settings.rules.parse(amount, "a correction", 1)
            giver_id, taker_id = (_player(table, name) if name else None for name in (giver, taker))
            table.correct(Correction(chips, giver_id, taker_id))
        case asked.Change():
            table.change(command.read((table.next_terms or table.settings).rules))
        case asked.Switch(do="paused", on=on):
            table.paused = on
            table.banking = "" if on else table.banking
        case asked.Switch(do=switch, on=on):
            setattr(table, switch, on)
        case asked.SetTime(do="clock", seconds=seconds):
            table.settings = replace(table.settings, clock=seconds)
        case asked.SetTime(do="bank", seconds=seconds):
            table.settings = replace(table.settings, bank=seconds)
        case asked.SetSeason(name=name):
            table.settings = replace(table.settings, season=name)
        case asked.End():
            table.end()


def _remove(table: Table, command: asked.Remove) -> None:
    player_id = table.named(command.name)
    if player_id is None or (player := table.players[player_id]).chair is None:
        raise TableError(f"nobody called {command.name} has a seat")
    if command.do == "remove":
        table.note(player, "is removed by the host")
        table.leave(player_id)
    elif not player.bot:
        table.note(player, "is marked as away by the host")
        player.absent = True


def _answer(table: Table, command: asked.AnswerRequest, online: Collection[str]) -> None:
    request = next((r for r in table.requests if r.code == command.code), None)
    if request is None:
        raise TableError("that request is no longer waiting")
    player = table.players[request.player_id]
    if not command.yes:
        what = "chips for" if request.stack else "another device's request to be"
        table.note(None, f"refuses {what} {player.name}")
    elif request.stack:
        table.rebuy(request.player_id, request.stack)
    elif request.namesake:
        if not table.id_of(earlier := request.namesake[0]):
            table.handovers.append(Handover(player.name, earlier, request.asker))
            table.note(player, "takes over the hands of earlier nights, by the host's leave")
    elif holds_cards(table, request.player_id, online):
        raise TableError(f"{player.name} is in this hand on the first device: wait for its end")
    else:
        table.hand_over(request.player_id, request.asker)
    table.requests = [other for other in table.requests if other is not request]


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
