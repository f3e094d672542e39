import csv

from hypothesis import given
from hypothesis import strategies as st

from archie.room.ledger import Balance, as_csv, payments


def ledger_of(nets):
    return [Balance(f"P{i}", False, 500, 500 + net, net, net) for i, net in enumerate(nets)]


@given(st.lists(st.integers(-9, 9), max_size=10) | st.lists(st.integers(1, 99), min_size=20))
def test_payments_square_everyone(nets):
    ledger = ledger_of([*nets, -sum(nets)])
    left = {line.name: line.net for line in ledger}
    owed = payments(dict(left))
    for payment in owed:
        assert left[payment.payer] < 0 < payment.amount <= left[payment.payee]
        left[payment.payer] += payment.amount
        left[payment.payee] -= payment.amount
    assert not any(left.values())
    assert len(owed) < len(ledger)


def test_groups_that_cancel_settle_among_themselves():
    # The biggest loser paying the biggest winner would take four payments.
    assert len(payments(dict(zip("ABCDE", [7, 6, -6, -4, -3], strict=True)))) == 3


def test_names_stay_text_in_a_spreadsheet():
    ledger = [
        Balance('Zoë, "Z"', False, 100, 130, 30, 30),
        Balance("=1+1", False, 100, 70, -30, -30),
    ]
    assert list(csv.reader(as_csv(ledger).splitlines()))[1:] == [
        ['Zoë, "Z"', "100", "130", "30", ""],
        ["'=1+1", "100", "70", "-30", '30 to Zoë, "Z"'],
    ]
