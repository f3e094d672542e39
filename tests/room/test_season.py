import csv
import datetime

import pytest
from seating import act, person, player, table_of, tell

from archie.game.rules import Rules
from archie.room import ledger, play
from archie.room.season import as_csv, season
from archie.room.storage import Listed


def night(results, club=False, **settings):
    """By person, or by a person and the name that they sit under."""
    table = table_of(**settings)
    for who, chips in results.items():
        who, name = who if isinstance(who, tuple) else (who, who)
        tell(table, who, "sit", name=name)
        player(table, name).bought -= chips
    play.deal(table)
    table.club = club
    return Listed(table, 0, False)


def standings(summed):
    return [(line.name, line.net, line.unpaid) for line in summed.standings]


def owed(summed):
    return [f"{p.payer} pays {p.payee} {p.amount}" for p in summed.payments]


def test_a_person_has_one_line_under_any_name_and_cents_add_up():
    nights = [
        night({"Ann": 30, "Bob": -30}),
        night({("Bob", "Bobby"): 125, "=Cy": -125}, rules=Rules(decimals=2)),
        night({"=Cy": 5, "Ann": -5}),
        night({"Ann": 99, "Bob": -99}, season="Another"),
    ]
    tell(nights[0].table, "Ann", "settled", on=True)
    summed = season("home games", person("Ann"), nights)
    assert standings(summed) == [("Ann", 2500, -500), ("=Cy", 375, 375), ("Bobby", -2875, 125)]
    rows = list(csv.reader(as_csv(summed).splitlines()))
    assert "|".join(rows[1]) == "Ann|2|25.00|-5.00|3.75 to =Cy; 1.25 to Bobby|30.00||-5.00"
    assert rows[2][0] == "'=Cy"


def test_two_people_of_one_name_have_two_lines():
    nights = [night({"Sam": 10, "Ann": -10}), night({("another", "Sam"): 1, "Ann": -1})]
    summed = season("Home games", person("Ann"), nights)
    assert standings(summed) == [("Sam", 10, 10), ("Sam (2)", 1, 1), ("Ann", -11, -11)]


@pytest.mark.parametrize(("name", "seen"), [("Home games", 1), (" home GAMES", 1), ("Fridays", 2)])
def test_a_guest_sees_other_nights_only_in_a_named_season_and_never_their_links(name, seen):
    nights = [night({"Ann": 5, guest: -5}, season=name) for guest in ("Bob", "Cy")]
    summed = season(nights[0].table.settings.season, person("Bob"), nights)
    assert [night.id for night in summed.nights] == [None] * seen
    assert ("Cy" in repr(summed)) == (seen == 2)


def test_a_member_sees_the_clubs_nights_and_no_other_groups():
    nights = [night({"Ann": 5, "Bob": -5}, club=True), night({"Ann": 5, "Cy": -5})]
    summed = season("Home games", person("Di"), nights, is_member=True)
    assert (owed(summed), "Cy" in repr(summed)) == (["Bob pays Ann 5"], False)


def test_everyone_is_told_the_same_payments_and_groups_never_pay_each_other():
    nights = [
        night({"Ann": -50, "Bob": 60, "Cy": -10}),
        night({"Ann": 30, "Bob": -10, "Cy": 0, "Di": -20}),
        night({"Ann": -20, "Sam": 20}),
    ]
    told = {who: owed(season("Home games", person(who), nights)) for who in ("Ann", "Bob", "Di")}
    assert told["Di"] == told["Bob"] == ["Di pays Bob 20", "Ann pays Bob 20", "Cy pays Bob 10"]
    assert told["Ann"] == [*told["Bob"], "Ann pays Sam 20"]


def test_debts_that_come_after_a_night_is_marked_as_paid_still_show():
    table = (listed := night({"Ann": 30, "Bob": -30})).table
    tell(table, "Ann", "settled", on=True)
    summed = season("Home games", person("Bob"), [listed])
    assert (owed(summed), summed.nights[0].settled) == ([], True)
    act(table, "fold")
    tell(table, "Ann", "change", stakes="0.50/1")
    summed = season("Home games", person("Bob"), [listed])
    assert ([p.amount for p in summed.payments], summed.nights[0].settled) == ([500], False)
    assert ",5.00 to " in ledger.as_csv(ledger.lines(table), 2)


def test_a_night_is_dated_by_its_first_hand():
    table = (listed := night({"Ann": 0, "Bob": 0})).table
    first = table.hand.started
    act(table, "fold")
    play.deal(table)
    table.hand.started += datetime.timedelta(days=1)
    assert season("Home games", person("Ann"), [listed]).nights[0].played == first.timestamp()
