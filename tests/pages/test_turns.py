import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from workedml.ui.server import Turns

PATIENCE = 60  # seconds; only a failing test waits this long


def test_short_jobs_never_overlap():
    turns, inside, first = Turns(long_seconds=PATIENCE), [], threading.Event()

    def job(number):
        with turns.take():
            first.set()
            inside.append(number)
            threading.Event().wait(0.002)
            return inside.pop() == number and not inside

    with ThreadPoolExecutor(8) as pool:
        opening = pool.submit(job, -1)
        first.wait(PATIENCE)
        assert all([*pool.map(job, range(40)), opening.result()])


def test_a_long_job_holds_nobody_up():
    turns = Turns(long_seconds=0.01)
    with ThreadPoolExecutor(1) as pool, turns.take():
        assert pool.submit(turns.take()(lambda: "done")).result(PATIENCE) == "done"


def test_a_job_that_fails_gives_up_its_turn():
    turns = Turns(long_seconds=10 * PATIENCE)
    with pytest.raises(KeyError), turns.take():
        raise KeyError
    pool = ThreadPoolExecutor(1)
    assert pool.submit(turns.take()(lambda: "done")).result(PATIENCE) == "done"
