"""A table with no dealer and no server: tests give the commands and deal the hands."""

import json

from archie.game.rules import Rules
from archie.room import ledger, play, updates
from archie.room.commands import HOST, Visitor, read_command
from archie.room.floor import obey
from archie.room.settings import Settings
from archie.room.table import Table

USUAL = Rules()
NOBODY_QUALIFIES = Rules(
    high_qualifier="straight flush", low_qualifier="5", nobody_qualifies="carry-over"
)


def person(name):
    return HOST if name == "Ann" else Visitor(name)


def tell(table, who, do, **fields):
    command = read_command(json.dumps({"do": do, **fields}))
    obey(table, person(who), command, ["caller", "home-game"])


def table_of(*names, rules=USUAL, stack=200, **settings):
    """Ann is the host."""
    table = Table(Settings("Test", rules, 6, stack, **settings), paused=False)
    for name in names:
        tell(table, name, "sit", name=name)
    return table


def player(table, name):
    return table.players[table.named(name)]


def actor(table):
    return table.players[table.actor].name


def deal(table, seed="1"):
    play.deal(table)
    table.hand.seed = seed


def act(table, move):
    tell(table, actor(table), "act", decision=table.decision, move=move)


def check_down(table):
    while table.playing:
        act(table, [] if table.hand.deal.drawing else "call")


def nets(table):
    return {line.name: line.net for line in ledger.lines(table)}


def sent(table, name="a spectator"):
    """The update for one person, with everyone connected."""
    now = updates.Moment(online=[player.owner for player in table.players.values()])
    return json.loads(updates.update(table, updates.common_part(table, now), now, person(name)))


def log_of(table):
    shown = sent(table)["table"]
    lines = [line for section in shown["scene"].get("log", ()) for line in section["lines"]]
    return [" ".join(line) for line in lines + shown["news"]]
