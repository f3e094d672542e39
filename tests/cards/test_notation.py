import numpy as np
import pytest

from archie import NotationError, parse_cards
from archie.cards.masks import cards_of, mask_of
from archie.cards.notation import DECK, format_cards, parse_hand


@pytest.mark.parametrize(
    "typed",
    [
        "ThTs4c3d2c",
        "10h 10s 4c 3d 2c",
        "T♥ T♠ 4♣ 3♦ 2♣",
        "T♥️ T♠️ 4♣️ 3♦️ 2♣️",
        "10♡10♤4♧3♢2♧",
        "th,ts,4C,3D,2C",
        "[Th Ts 4c 3d 2c]",
        "['Th', 'Ts', '4c', '3d', '2c']",
        "\ufeff Th-Ts-4c-3d-2c\r\n",
        "Ｔｈ\u00a0Ｔｓ\t4c;3d 2c",
        ["10h", "T♠", "4c", "3d", "2c"],
        np.array([34, 35, 8, 5, 0], np.uint8),
    ],
)
def test_cards_as_people_type_them(typed):
    assert format_cards(parse_hand(typed)) == "ThTs4c3d2c"


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("1h 2c 3d 4s 5h", "'1h'"),
        ("Ax2c3d4s5h", "'Ax'"),
        ("AhAh5h4h3h", "Ah appears twice"),
        ("Ah5h4h3h", "has 4"),
        ("Ah5h4h3h2h9c", "has 6"),
        ([0, 1, 2, 3, 52], "52"),
        ([0, 1, 2, 3, 4.0], "4.0"),
        (7, "not 7"),
    ],
)
def test_bad_cards_are_refused_by_name(typed, named):
    with pytest.raises(NotationError, match=named):
        parse_hand(typed)


def test_cards_are_numbered_by_rank_then_suit():
    assert parse_cards("2c 2d 2h 2s 3c As") == (0, 1, 2, 3, 4, 51)
    assert all(DECK)


def test_every_card_survives_text_and_masks():
    assert parse_cards(format_cards(DECK)) == DECK
    assert parse_cards([card.pretty for card in DECK]) == DECK
    assert cards_of(mask_of(DECK)) == DECK[::-1]
