"""Whether exam downloads reach a real browser while simulated users keep the server busy."""

import asyncio
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

from benchmarks.common import row, table
from benchmarks.visitor import visit
from tests.browser import driver

USERS, DOWNLOADS = 20, 8
PAGES = ("adaboost", "svm", "trees", "logistic")
PAUSE_SECONDS = 1


async def crowd(address, arrived, leave):
    """Returns the number of reruns, and of errors."""

    async def user(number):
        async with visit(address, PAGES[number % len(PAGES)], seed=number) as visitor:
            arrived.release()
            reruns = 0
            while not leave.is_set():
                await asyncio.gather(visitor.move_a_slider(), asyncio.sleep(PAUSE_SECONDS))
                reruns += 1
            return reruns, visitor.errors

    return [sum(counts) for counts in zip(*await asyncio.gather(*map(user, range(USERS))), strict=True)]


def arrives_whole(tab):
    with tab.page.expect_download() as started:
        tab.page.get_by_role("button", name="Download the exam").click()
    tab.settle().page.wait_for_timeout(500)  # or the next click would count as a double click
    return zipfile.ZipFile(started.value.path()).testzip() is None


def main():
    arrived, leave = threading.Semaphore(0), threading.Event()
    with driver.server() as (address, _), driver.chromium() as browser, ThreadPoolExecutor(1) as pool:
        teacher = driver.Tab(browser, address).open("exams")
        users = pool.submit(asyncio.run, crowd(address, arrived, leave))
        try:
            assert all(arrived.acquire(timeout=120) for _ in range(USERS))
            whole = sum(arrives_whole(teacher) for _ in range(DOWNLOADS))
        finally:
            leave.set()
        table("Downloads under load", "users", "their reruns", "their errors", "exams that arrived")
        row(USERS, *users.result(), f"{whole} of {DOWNLOADS}")
