import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from workedml.caching import cached_property


@dataclass(frozen=True)
class Slow:
    meeting: threading.Barrier

    @cached_property
    def value(self):
        """A new object each time."""
        self.meeting.wait(timeout=30)
        return object()


def test_a_value_is_worked_out_once_even_on_a_frozen_class():
    slow = Slow(threading.Barrier(1))
    first = slow.value
    slow.meeting.abort()
    assert slow.value is first and Slow.value.__doc__ == "A new object each time."


def test_threads_do_not_wait_for_each_other_and_agree_on_one_value():
    """The meeting takes place only if all three are inside the property at once."""
    meeting = threading.Barrier(3)
    one, other = Slow(meeting), Slow(meeting)
    with ThreadPoolExecutor(3) as pool:
        first, again, second = pool.map(lambda slow: slow.value, [one, one, other])
    assert first is again is one.value and second is not first
