"""One Python process serves a whole class. This keeps its users from slowing each other."""

import gc
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import streamlit as st
from threadpoolctl import threadpool_limits


@cache
def tune() -> None:
    st.set_option("client.showErrorDetails", "none")  # a host may override our config file
    threadpool_limits(1)  # matrices here are small and users many, so more threads would only wait for each other
    gc.freeze()  # the libraries stay loaded, so the collector need not look through them again and again


class Turns:
    """Short jobs end sooner one after another than fighting for the interpreter. No job waits on a long one."""

    def __init__(self, long_seconds: float) -> None:
        self._lock, self._long_seconds, self._long_from = threading.Lock(), long_seconds, 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        mine = self._lock.acquire(blocking=False)
        while not mine and (patience := self._long_from - time.monotonic()) > 0:
            mine = self._lock.acquire(timeout=patience)
        if not mine:
            yield
            return
        self._long_from = time.monotonic() + self._long_seconds
        try:
            yield
        finally:
            self._lock.release()


RERUNS = Turns(long_seconds=0.15)
