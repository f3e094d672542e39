import pytest


def test_a_table_says_only_where_its_rules_are_unusual(host):
    def unusual(**form):
        table = host.post("/api/tables", json=form).json()["id"]
        return host.get(f"/api/tables/{table}/rules").json()["unusual"]

    assert unusual(stakes="20/40") == []
    (line,) = unusual(stakes="20/40", rules={"low_qualifier": "7"})
    assert line.startswith("Low: five ranks, seven or lower")


def test_any_rules_can_be_read_before_making_a_table(host, stranger):
    assert "sixes" in host.post("/api/rules/sheet", json={"preset": "barge"}).text
    assert host.post("/api/rules/sheet", json={"cap": 0}).status_code == 400
    assert stranger.post("/api/rules/sheet", json={}).status_code == 403


@pytest.mark.parametrize(
    ("stakes", "rules", "game"),
    [
        ("1/2", {"betting": "no-limit"}, "1/2 no limit"),
        ("$0.25/$0.50", {"preset": "barge", "ante": "0.05"}, "0.25/0.50 limit"),
        ("10/20", {"small_blind": 0, "big_blind": 0, "ante": 2, "cap": 3}, "10/20 ante-only"),
        ("1/2", {"betting": "pot-limit", "small_blind": 0, "big_blind": 0, "ante": 1}, "1 ante"),
    ],
)
def test_typed_stakes_make_that_game_and_come_back_as_a_form_for_it(host, stakes, rules, game):
    def make(form):
        table = host.post("/api/tables", json=form).json()["id"]
        return [host.get(f"/api/tables/{table}/{part}").json() for part in ("rules", "terms")]

    sheet, form = make({"stakes": stakes, "rules": rules, "max_stack": 9000})
    assert sheet["title"].startswith(game)
    assert make(form) == [sheet, form]
