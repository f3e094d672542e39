import collections
import dataclasses
import itertools

import pytest

from archie import ArchieError, Deal, Rules, bots
from archie.cards.classes import suit_class
from archie.cards.masks import mask_of
from archie.cards.notation import parse_cards
from archie.game.actions import CheckOrCall, Discard, Fold, RaiseTo
from archie.history import one_line
from archie.solver.chart import chart, rows_of
from archie.values.kinds import chart_groups

EXPERT = ("--seats", 2, "--bot", "expert")


def group_of(hand, rules=None):
    grouped = chart_groups(rules or Rules())
    return grouped.names[grouped.of_class[suit_class(mask_of(parse_cards(hand)))]][1]


@pytest.fixture(scope="module")
def three_handed():
    return chart(Rules(), 3, "expert")


@pytest.mark.parametrize(
    ("hand", "name"),
    [
        ("5c4d3h2sAc", "Low straight or flush"),
        ("8c5d3h2sAc", "Made 8 low"),
        ("7c7d7hKs2c", "666 to 888"),
        ("QcQd3h3sAc", "Nines to queens up"),
        ("3c4d5h6s6c", "3456"),
        ("Ac3d4h5sKc", "A345"),
        ("2h3h4c6sKd", "2346, 2356, 2456"),
        ("Ah2h4h7hKd", "Four to a low flush"),
        ("2c4d6h7sKd", "Other four to a 7"),
        ("KcKd9h7s2d", "KK"),
        ("8c8dKh6sQc", "Unqualified pairs"),
        ("KhJh9h2h3c", "Four to a flush"),
        ("9cThJdQs2c", "Four in a row"),
        ("Ac2d4hQsKc", "Three to a 5"),
        ("KcQd9h7s2d", "The rest"),
    ],
)
def test_hands_are_grouped_as_players_think(hand, name):
    assert group_of(hand) == name


def test_groups_follow_the_qualifier():
    assert group_of("8c8dKh6sQc", Rules.preset("barge")) == "88"


def test_the_groups_hold_every_deal_once(three_handed):
    dealt = collections.Counter()
    for group in three_handed.groups:
        dealt[group.section] += group.dealt * 2_598_960
    assert dealt.total() == pytest.approx(2_598_960)
    assert dealt["Trips"] == pytest.approx(54_912)
    assert dealt["Two pair"] == pytest.approx(123_552)


def test_it_shows_what_the_bot_does_at_a_table(three_handed):
    """Every hand of one small group, from the big blind against a raise from the button."""
    rules, name = Rules(), "Low straight or flush"
    bot, often = bots.load("expert", rules), collections.Counter()
    deal = Deal(rules, [2000] * 3, seed=1)
    deal.raise_to(20)
    deal.fold()
    lows = itertools.combinations("A2345678", 5)
    suited = itertools.product(lows, itertools.product("cdhs", repeat=5))
    hands = ("".join(map("".join, zip(ranks, suits, strict=True))) for ranks, suits in suited)
    for hand in filter(lambda hand: group_of(hand) == name, hands):
        view = dataclasses.replace(deal.view(1), cards=parse_cards(hand))
        for action, chance in bot.chances(view).items():
            often[{Fold: "fold", RaiseTo: "raise"}.get(type(action), "call")] += chance
    column = three_handed.table("vs-button").columns[-1]
    mix = column.mixes[[group.name for group in three_handed.groups].index(name)]
    assert column.head == "Big blind"
    assert often.total() == pytest.approx(4304)
    for action, count in often.items():
        assert mix.get(action, 0) == pytest.approx(count / 4304, abs=1e-4)


@pytest.mark.parametrize("hand", ["KsKd9h4c2d", "2c3d4h7sKc", "8h8d6s4c2c"])
def test_by_default_a_hand_is_shown_as_master_plays_it(hand):
    made = chart(only=["open", "vs-cutoff", "limpers", "callers", "keep-three-way"], hand=hand)
    master, cards = bots.load("master"), parse_cards(hand)
    columns = [column for table in made.tables for column in table.columns]
    assert len(columns) == 6 + 3 + 4 + 4 + 3
    for column in columns:
        replay = one_line.read(column.line).replay()
        view = dataclasses.replace(replay.view(replay.to_act), cards=cards)
        often = collections.Counter()
        for action, chance in master.chances(view).items():
            often[len(action.cards) if view.drawing else type(action)] += chance
        if view.drawing and column.hand:
            assert column.hand.get("pat", 0) == pytest.approx(often[0], abs=1e-3)
            assert max(column.hand.values()) >= max(often.values()) - 1e-3
        elif column.hand:
            assert column.hand.get("raise", 0) == pytest.approx(often[RaiseTo], abs=1e-3)
            assert column.hand.get("fold", 0) == pytest.approx(often[Fold], abs=1e-3)
    assert sum(bool(column.hand) for column in columns) >= 16


def test_every_mix_adds_up_and_made_hands_are_kept(three_handed):
    for table in three_handed.tables:
        for column in table.columns:
            assert all(
                sum(mix.values()) == pytest.approx(1, abs=0.002) for mix in column.mixes if mix
            )
    for column in three_handed.table("keep").columns:
        assert column.mixes[0]["pat"] > 0.9


def test_rules_with_no_strategy_say_so_and_limping_can_be_barred():
    made = chart(Rules.preset("777", limping=False), 2, "expert")
    assert "plays as basic" in made.notice
    (button,) = made.table("open").columns
    assert "call" not in button.overall


def test_a_cluster_gives_the_same_chart(cluster, three_handed):
    assert chart(Rules(), 3, "expert", scheduler=cluster.address) == three_handed


def test_the_command_prints_the_tables_asked_for(cli):
    text = cli("chart", "keep", "--seats", 2, "--rules", "barge", "--bot", "expert").out
    assert "What to keep" in text
    assert "First in" not in text
    names = [table["name"] for table in cli("chart", *EXPERT, "--json").json["tables"]]
    assert names == ["open", "vs-button", "reraised", "keep"]
    assert "choose open" in cli("chart", "banana", "--seats", 2).err


def test_bad_tables_are_refused():
    with pytest.raises(ArchieError, match="seats"):
        chart(Rules(), 8)
    with pytest.raises(ArchieError, match="raise"):
        chart(Rules(cap=1), 3)
    with pytest.raises(ArchieError, match="needs blinds"):
        chart(Rules(small_blind=0, big_blind=0, ante=5), 3)
    with pytest.raises(ArchieError, match="not a bot"):
        chart(Rules(), 3, 7)


def test_a_typed_hand_finds_its_row(three_handed, cli):
    names = [group.name for group in three_handed.groups]
    assert [names[row] for row in rows_of("3♣ 3♦ 4♥ 5♠ 6♣")] == ["3456"]
    assert [names[row] for row in rows_of("A2467")] == ["Made 7 low", "Low straight or flush"]
    assert names.index("3456") < names.index("Unqualified pairs")
    text = cli("chart", "open", "--seats", 2, "--hand", "3c3d4h5s6c").out
    assert "3456" in text
    assert "Unqualified" not in text
    assert "not five cards" in cli("chart", "--hand", "3456").err


def test_each_column_has_a_line_that_reaches_its_spot(three_handed):
    for table in three_handed.tables:
        for column in table.columns:
            history = one_line.read(column.line)
            assert column.head.startswith(history.position(history.replay().to_act))


def test_the_title_names_the_qualifiers(three_handed):
    assert "a pair of nines for high and an 8 for low, 3 players" in three_handed.title


class AcesBot:
    def act(self, view):
        assert view.cards in [getattr(event, "cards", None) for event in view.events]
        if view.drawing:
            return Discard([card for card in view.cards if card.rank != 12])
        if not any(card.rank == 12 for card in view.cards):
            return Fold()
        return RaiseTo(view.raise_range[0]) if view.raise_range else CheckOrCall()


def test_a_python_bot_is_charted_from_a_sample():
    made = chart(Rules(cap=2, cap_lifts_heads_up=False), 2, AcesBot())
    row = [group.name for group in made.groups].index
    button = made.table("open").columns[0]
    assert (made.strategy, made.notice[:7]) == ("AcesBot", "Sampled")
    assert button.overall["raise"] == pytest.approx(1 - 1_712_304 / 2_598_960, abs=0.02)
    assert (button.mixes[row("AA")], button.mixes[row("2345")]) == ({"raise": 1}, {"fold": 1})
    assert made.table("keep").columns[1].mixes[row("AA")] == {"a pair": 1}


def test_a_bot_from_a_file_that_acts_illegally_is_named(cli, tmp_path):
    file = tmp_path / "mybot.py"
    file.write_text("import archie\nclass Big:\n  def act(self, view): return archie.RaiseTo(999)")
    assert "Big acted illegally" in cli("chart", "--seats", 2, "--bot", f"{file}:Big").err
