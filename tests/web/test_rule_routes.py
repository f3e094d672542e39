def test_a_table_says_only_where_its_rules_are_unusual(host):
    def unusual(**form):
        table = host.post("/api/tables", json=form).json()["id"]
        return host.get(f"/api/tables/{table}/rules").json()["unusual"]

    assert unusual(stakes="20/40") == []
    (line,) = unusual(stakes="20/40", rules={"low_qualifier": "7"})
    assert line.startswith("Low: five ranks, seven or lower")


def test_the_host_can_read_any_rules_before_making_a_table(host, guest):
    assert "sixes" in host.post("/api/rules/sheet", json={"preset": "barge"}).text
    assert host.post("/api/rules/sheet", json={"cap": 0}).status_code == 400
    assert guest.post("/api/rules/sheet", json={}).status_code == 403
