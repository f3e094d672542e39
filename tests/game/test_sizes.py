import pytest

from archie import Deal, Rules


@pytest.mark.parametrize(
    ("betting", "stack", "sizes"),
    [
        ("fixed-limit", 500, {"Min": 20}),
        ("pot-limit", 500, {"Min": 20, "½ pot": 22, "Pot": 35}),
        ("no-limit", 500, {"Min": 20, "½ pot": 22, "Pot": 35, "All-in": 500}),
        ("no-limit", 35, {"Min": 20, "½ pot": 22, "All-in": 35}),
        ("no-limit", 10, {}),
    ],
)
def test_each_size_on_offer_is_legal_and_different(betting, stack, sizes):
    view = Deal(Rules(betting=betting), [500, 500, stack]).view(2)
    assert view.bet_sizes == tuple(sizes.items())
