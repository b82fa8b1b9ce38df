import os
import sys
import threading

import pytest

from vire.search.threads import CalledOff, called_off_by, quick_work, wide_scans


def test_each_item_is_done_once():
    done = []
    quick_work.share_out(done.append, range(1000))
    assert sorted(done) == list(range(1000))


def test_the_rest_is_left_once_it_is_called_off():
    signal, done = threading.Event(), []

    def work(item):
        done.append(item)
        signal.set()

    with called_off_by(signal), pytest.raises(CalledOff):
        wide_scans.share_out(work, range(10_000))
    assert 0 < len(done) <= os.cpu_count()


@pytest.mark.skipif(sys.platform != "linux" or os.nice(0) == 19, reason="needs a lower priority")
def test_wide_scans_give_way_and_their_caller_does_not():
    own = os.nice(0)
    assert wide_scans.submit(os.nice, 0).result() > own
    assert quick_work.submit(os.nice, 0).result() == os.nice(0) == own
