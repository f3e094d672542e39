import itertools
import time

import pytest

from archie.parallel import in_order


@pytest.mark.parametrize("threads", [1, 3])
def test_results_keep_the_order_of_the_units(threads):
    def work(unit):
        time.sleep(0.002 * (unit % 3))
        return unit * unit

    calls = []
    results = in_order(work, range(20), threads=threads, progress=lambda *at: calls.append(at))
    assert list(results) == [unit * unit for unit in range(20)]
    assert calls == [(done, 20) for done in range(1, 21)]


def test_endless_units_stop_when_the_caller_does():
    started = []
    results = in_order(started.append, itertools.count(), threads=2)
    next(results)
    results.close()
    assert 1 <= len(started) <= 5


def test_an_error_in_a_unit_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(in_order(lambda unit: 1 / unit, [2, 1, 0], threads=2))
