import pytest
from seating import act, actor, check_down, deal, log_of, player, sent, table_of, tell

from archie.bots import STYLES
from archie.errors import ArchieError
from archie.game.rules import Rules
from archie.room import play
from archie.room.duties import next_duty
from archie.room.seats import MAX_PLAYERS
from archie.room.settings import TableError
from archie.room.table import decode, encode


def test_a_double_click_bets_once():
    table = table_of("Ann", "Bob")
    play.deal(table)
    first, bet = actor(table), {"decision": table.decision, "move": 20}
    tell(table, first, "act", **bet)
    act(table, 30)
    with pytest.raises(TableError, match="already been made"):
        tell(table, first, "act", **bet)
    assert (actor(table), table.hand.deal.to_call, table.hand.moves) == (first, 10, [20, 30])


def test_an_absent_player_checks_folds_or_stands_pat():
    table = table_of("Ann", "Bob")
    play.deal(table)
    act(table, "call")
    for _ in range(3):
        play.act_for_absent(table)
    act(table, 10)
    play.act_for_absent(table)
    assert table.hand.moves == ["call", "call", [], [], 10, "fold"]


def test_play_goes_on_without_a_player_marked_as_away():
    table = table_of("Ann", "Bob", "Cy")
    play.deal(table)
    away = actor(table)
    assert next_duty(table, is_watched=True, pace=1) is None
    tell(table, "Ann", "mark_away", name=away)
    assert next_duty(table, is_watched=True, pace=1).task == "clock"
    play.act_for_absent(table)
    check_down(table)
    play.deal(table)
    assert (away in table.hand.names, player(table, away).stack) == (False, 200)


def test_only_the_player_to_act_may_act():
    table = table_of("Ann", "Bob")
    play.deal(table)
    other = ({"Ann", "Bob"} - {actor(table)}).pop()
    fold = {"decision": table.decision, "move": "fold"}
    with pytest.raises(TableError, match="not your turn"):
        tell(table, other, "act", **fold)
    with pytest.raises(TableError, match="take a seat"):
        tell(table, "Cy", "act", **fold)


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("end", {}),
        ("remove", {"name": "Ann"}),
        ("paused", {"on": True}),
        ("add_bots", {"level": "caller"}),
        ("answer", {"code": "100", "yes": True}),
        ("correct", {"chips": 5, "taker": "Bob"}),
        ("change", {"stakes": "1/2"}),
        ("mute", {"name": "Ann"}),
        ("settled", {"on": True}),
    ],
)
def test_guests_cannot_manage_the_table(do, fields):
    with pytest.raises(TableError, match="only the host"):
        tell(table_of("Ann", "Bob"), "Bob", do, **fields)


def test_a_locked_table_takes_nobody_new():
    table = table_of("Ann")
    tell(table, "Ann", "locked", on=True)
    with pytest.raises(TableError, match="closed"):
        tell(table, "Bob", "sit", name="Bob")


@pytest.mark.parametrize("name", ["", " \u200b", "\u200d", "x" * 21, " ANN ", "Ａnn", "A\u202enn"])
def test_empty_long_and_lookalike_names_are_refused(name):
    with pytest.raises(TableError, match=r"characters|already called"):
        tell(table_of("Ann"), "Bob", "sit", name=name)


def test_the_ledger_has_a_limit():
    table = table_of()
    for number in range(MAX_PLAYERS):
        tell(table, str(number), "sit", name=str(number))
        tell(table, str(number), "leave")
    with pytest.raises(TableError, match="at most 50"):
        tell(table, "Bob", "sit", name="Bob")


def test_rebuys_departures_and_the_end_wait_for_the_hand():
    table = table_of("Ann", "Bob", "Cy")
    player(table, "Bob").stack = player(table, "Bob").bought = 50
    play.deal(table)
    tell(table, "Bob", "rebuy")
    tell(table, "Ann", "remove", name="Cy")
    assert (player(table, "Bob").bought, len(table.seated)) == (50, 3)
    check_down(table)
    assert (player(table, "Bob").stack, len(table.people)) == (200, 2)
    play.deal(table)
    tell(table, "Ann", "end")
    assert not table.ended
    check_down(table)
    assert table.ended


def test_someone_alone_with_bots_is_waited_for():
    table = table_of("Ann")
    tell(table, "Ann", "add_bots", level="caller")
    assert next_duty(table, is_watched=False, pace=1) is None
    assert next_duty(table, is_watched=True, pace=1).task == "deal"
    play.deal(table)
    while table.playing:
        play.act_for_absent(table)
    assert next_duty(table, is_watched=True, pace=1) is None
    tell(table, "Ann", "remove", name="Heron")
    tell(table, "Bob", "sit", name="Bob")
    assert next_duty(table, is_watched=True, pace=1).task == "deal"


def test_what_a_spectator_is_sent_does_not_depend_on_the_cards():
    def traffic(seed):
        table, messages = table_of("Ann", "Bob"), []
        table.orbit.big_blind = 0
        deal(table, seed)
        while table.playing:
            hand = table.hand.deal
            last_round = "fold" if hand.to_call else 20
            thrown = [str(card) for card in hand.cards(hand.to_act)[:2]]
            act(table, thrown if hand.drawing else last_round if hand.round == 3 else "call")
            messages.append(sent(table))
        return messages

    assert traffic("1") == traffic("2")


def test_the_log_tells_of_chips_and_seats_in_their_place_in_the_hand():
    table = table_of("Ann", "Bob")
    assert log_of(table) == ["Ann sits down with 200", "Bob sits down with 200"]
    play.deal(table)
    first, second = actor(table), ({"Ann", "Bob"} - {actor(table)}).pop()
    act(table, 20)
    tell(table, second, "rebuy")
    tell(table, "Ann", "remove", name=first)
    play.time_out(table)
    log = log_of(decode(encode(table)))
    assert log[2:6] == [
        f"{first} raises to 20",
        f"{first} is removed by the host",
        f"{second} runs out of time",
        f"{second} folds",
    ]
    assert set(log[-2:]) == {f"{first} leaves with 210", f"{second} buys 10 more"}


def test_the_host_can_change_the_clock_in_a_hand():
    table = table_of("Ann", "Bob")
    play.deal(table)
    with pytest.raises(TableError, match="only the host"):
        tell(table, "Bob", "clock", seconds=1)
    with pytest.raises(ArchieError, match="the clock"):
        tell(table, "Ann", "clock", seconds=0)
    assert next_duty(table, True, 1) is None
    tell(table, "Ann", "clock", seconds=30)
    assert next_duty(table, True, 1).seconds == 30


def test_a_player_is_shown_as_sitting_out_only_once_out_of_the_hand():
    def statuses():
        chairs = sent(table)["table"]["scene"]["chairs"]
        return [chair["status"] for chair in chairs[:2]]

    table = table_of("Ann", "Bob")
    play.deal(table)
    tell(table, "Bob", "sit_out")
    assert statuses() == [None, None]
    check_down(table)
    assert statuses() == [None, "Sitting out"]


def test_a_player_who_is_told_that_they_fold_does_so_even_when_checking_is_free():
    table = table_of("Ann", "Bob")
    play.deal(table)
    act(table, "call")
    leaver = actor(table)
    assert sent(table, leaver)["you"]["leave_question"] == "Fold and cash out?"
    tell(table, leaver, "leave")
    assert next_duty(table, True, 1).task == "leaver"
    play.act_for_leaver(table)
    assert (table.hand.moves[-1], table.hand.deal.view(None).shown) == ("fold", (None, None))


def test_a_player_who_is_all_in_is_not_told_that_they_fold():
    table = table_of("Ann", "Bob", stack=20)
    play.deal(table)
    leaver = actor(table)
    act(table, 20)
    assert sent(table, leaver)["you"]["leave_question"] == "Cash out after this hand?"


def test_the_time_bank_comes_before_the_clock_acts_and_grows_back():
    table = table_of("Ann", "Bob", clock=15, bank=40)
    play.deal(table)
    slow = player(table, actor(table))
    play.time_out(table)
    assert (next_duty(table, True, 1)[::2], table.hand.moves) == (("bank", 40), [])
    play.time_out(table)
    assert (table.hand.moves, slow.absent) == (["fold"], True)
    tell(table, slow.name, "come_back")
    assert table.bank_of(slow) == 0
    play.deal(table)
    assert table.bank_of(slow) == 2


def test_a_straddle_needs_the_house_and_the_player():
    table = table_of("Ann", "Bob", "Cy")
    with pytest.raises(TableError, match="does not allow"):
        tell(table, "Bob", "straddle", on=True)
    tell(table, "Ann", "straddles", on=True)
    tell(table, "Bob", "straddle", on=True)
    straddles = []
    for _ in range(3):
        play.deal(table)
        straddles += [line for line in log_of(decode(encode(table))) if "straddle" in line]
        check_down(table)
    assert straddles == ["Bob posts the straddle, 20"]


def test_an_ante_only_table_moves_the_button_and_deals_a_newcomer_in_at_once():
    table = table_of("Ann", "Bob", "Cy", rules=Rules(small_blind=0, big_blind=0, ante=5))
    buttons = set()
    for _ in range(3):
        play.deal(table)
        assert sent(table, actor(table))["you"]["own"]["turn"]["call"] == 0
        buttons.add(table.hand.lineup.button)
        check_down(table)
    tell(table, "Di", "sit", name="Di", post=False)
    play.deal(table)
    assert (len(buttons), table.hand.deal.pot) == (3, 20)


def test_cards_are_shown_only_by_their_owner_and_only_after_the_hand():
    def cards_of(name):
        chairs = sent(table)["table"]["scene"]["chairs"]
        return [card for card in chairs[player(table, name).chair]["cards"] if card]

    table = table_of("Ann", "Bob", "Cy")
    play.deal(table)
    folder = actor(table)
    tell(table, folder, "show", hand=1)
    act(table, "fold")
    assert cards_of(folder) == []
    other = actor(table)
    act(table, "fold")
    assert cards_of(folder) == sent(table, folder)["you"]["own"]["cards"]
    assert cards_of(other) == []
    assert log_of(table)[-1].startswith(f"{folder} shows ")
    play.deal(table)
    with pytest.raises(TableError, match="gone"):
        tell(table, other, "show", hand=1)


def test_chat_has_limits_and_the_host_can_mute_it():
    def refusal(name, text="hello"):
        with pytest.raises(TableError) as refused:
            tell(table, name, "say", text=text)
        return str(refused.value)

    table = table_of("Ann", "Bob", "Cy")
    for _ in range(5):
        tell(table, "Bob", "say", text=" <b>nice\u202e  hand ")
    assert sent(table)["table"]["chat"][0][:2] == ["Bob", "<b>nice hand"]
    assert "not so fast" in refusal("Bob")
    assert "200 characters" in refusal("Cy", "x" * 201)
    assert "take a seat" in refusal("Di")
    tell(table, "Ann", "mute", name="Bob")
    assert (table.chat, refusal("Bob")) == ([], "the host has muted you")
    tell(table, "Ann", "muted", on=True)
    assert refusal("Cy") == "the host has muted the chat"


@pytest.mark.parametrize("name", ["The host", " the  HOST", "The bank", "You"])
def test_a_guest_cannot_pass_for_the_table_itself(name):
    with pytest.raises(TableError, match="another name"):
        tell(table_of("Ann"), "Bob", "sit", name=name)


def test_the_log_tells_of_pauses_clocks_and_the_end():
    table = table_of("Ann", "Bob")
    play.deal(table)
    for on in (True, True, False):
        tell(table, "Ann", "paused", on=on)
    tell(table, "Ann", "clock", seconds=30)
    tell(table, "Ann", "change", stakes="20/40")
    tell(table, "Ann", "end")
    assert log_of(table)[-4:] == [
        "The host pauses the game",
        "The host resumes the game",
        "The host sets the clock to 30 seconds",
        "The host ends the game after this hand",
    ]
    assert sent(table)["table"]["notices"] == ["This is the last hand."]
    act(table, "fold")
    assert (sent(table)["table"]["notices"], table.rules.big_bet) == ([], 20)


def test_a_home_game_is_a_mix_of_styles_and_mostly_loose():
    table = table_of("Ann")
    tell(table, "Ann", "add_bots", level="home-game")
    styles = [player.bot for player in table.players.values() if player.bot]
    assert (len(styles), styles.count("loose"), set(styles) <= set(STYLES)) == (5, 3, True)
