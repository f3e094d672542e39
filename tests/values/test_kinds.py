import numpy as np
import pytest

from archie import Rules, parse_cards
from archie.cards.classes import CLASSES, class_sizes, classes_of
from archie.cards.masks import mask_of
from archie.values.kinds import MADE, final_groups, hand_groups
from archie.values.shapes import qualifies


def group_of(groups, hand):
    index = groups.of_class[classes_of(np.array([mask_of(parse_cards(hand))]))[0]]
    return groups.names[index], groups.made[index]


@pytest.mark.parametrize(
    ("preset", "hand", "drawing", "final", "made"),
    [
        ("wsop", "Ac2d3h4s5c", "wheel", "wheel", "both ways"),
        ("wsop", "2h3h5h6h8h", "low straight or flush", "low straight or flush", "both ways"),
        ("wsop", "2c3d4h6s7c", "made seven", "made seven", "made low"),
        ("wsop", "AcAd2h3s7c", "pair and four to a low", "pair of aces", "made high"),
        ("wsop", "QcQd2h3s7c", "pair of queens or kings", "pair of queens or kings", "made high"),
        ("wsop", "3c3d4h5s6c", "low straight draw", "small pair", "unmade"),
        ("wsop", "Ac2d4h7sKc", "four to a seven", "nothing", "unmade"),
        ("wsop", "Ah9h4hJhKc", "flush draw", "nothing", "unmade"),
        ("wsop", "8c8d2hJsKc", "small pair", "small pair", "unmade"),
        ("barge", "8c8d2hJsKc", "pair of sixes to eights", "pair of sixes to eights", "made high"),
        ("777", "Ac2d4h7sKc", "badugi", "badugi", "made low"),
        ("777", "Ac2d4h7s6c", "low and badugi", "low and badugi", "made low"),
        ("777", "6c6d6hKsQc", "unqualified trips", "unqualified trips", "unmade"),
    ],
)
def test_hands_are_called_what_players_call_them(preset, hand, drawing, final, made):
    rules = Rules.preset(preset)
    assert group_of(hand_groups(rules), hand) == (drawing, made)
    assert group_of(final_groups(rules), hand) == (final, made)


@pytest.mark.parametrize("grouped", [hand_groups, final_groups])
@pytest.mark.parametrize(
    "rules",
    [
        *map(Rules.preset, ["wsop", "barge", "777"]),
        Rules(high_qualifier="JJ", low_qualifier="5", badugi_qualifier="K"),
        Rules(high_qualifier="flush", low_qualifier="9"),
    ],
)
def test_every_hand_has_made_what_its_group_is_marked_with(grouped, rules):
    names, made, of_class = grouped(rules)
    high, low, badugi = (flags[:CLASSES] for flags in qualifies(rules))
    marks = np.array(made)[of_class]
    assert (np.isin(marks, ["both ways", "made high"]) == high).all()
    assert (np.isin(marks, ["both ways", "made low"]) == low | badugi).all()
    assert len(set(names)) == len(names) == len(np.unique(of_class))
    assert list(made) == sorted(made, key=MADE.index)


def test_without_qualifiers_a_pair_and_an_eight_count_as_made():
    groups = final_groups(Rules(high_qualifier="none", low_qualifier="none"))
    deals = np.bincount(
        np.array([MADE.index(m) for m in groups.made])[groups.of_class], class_sizes()
    )
    assert deals[0] + deals[1] == 57_344
    assert deals[0] + deals[2] == 2_598_960 - 1_302_540
