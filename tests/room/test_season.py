import csv

from seating import person, player, table_of, tell

from archie.game.rules import Rules
from archie.room.season import as_csv, season
from archie.room.storage import Listed


def night(winner, loser, chips, **settings):
    """Each is a person and the name that they sit under."""
    table = table_of(**settings)
    for who, name in (winner, loser):
        tell(table, who, "sit", name=name)
    table.deal()
    player(table, winner[1]).stack += chips
    player(table, loser[1]).stack -= chips
    return Listed(table, 0, False)


def standings(summed):
    return [(line.name, line.net, line.unpaid) for line in summed.standings]


def test_a_player_is_known_by_pass_or_by_name_and_cents_add_up():
    nights = [
        night(("Ann", "Ann"), ("Bob", "Bob"), 30),
        night(("Bob", "Bobby"), ("Cy", "=Cy"), 125, rules=Rules(decimals=2)),
        night(("new phone", "=CY"), ("Ann", "Ann"), 5),
        night(("Ann", "Ann"), ("Bob", "Bob"), 99, season="Another"),
    ]
    tell(nights[0].table, "Ann", "settled", on=True)
    summed = season("home games", person("Ann"), nights)
    assert standings(summed) == [("Ann", 2500, -500), ("=CY", 375, 375), ("Bobby", -2875, 125)]
    rows = list(csv.reader(as_csv(summed).splitlines()))
    assert rows[1] == [
        "Ann",
        "2",
        "25.00",
        "-5.00",
        "3.75 to =CY; 1.25 to Bobby",
        "30.00",
        "",
        "-5.00",
    ]
    assert rows[2][0] == "'=CY"


def test_two_people_of_one_night_never_share_a_line():
    nights = [night(("Bob", "Al"), ("Cy", "Cy"), 10), night(("Di", "Al"), ("Bob", "Bob"), 1)]
    summed = season("Home games", person("Ann"), nights)
    assert standings(summed) == [("Bob", 9, 9), ("Al", 1, 1), ("Cy", -10, -10)]


def test_a_guest_sees_other_nights_only_in_a_named_season_and_never_their_links():
    for name, seen in (("Home games", 1), ("Thursdays", 2)):
        nights = [night(("Ann", "Ann"), (guest, guest), 5, season=name) for guest in ("Bob", "Cy")]
        summed = season(name, person("Bob"), nights)
        assert [night.id for night in summed.nights] == [None] * seen
