"""Reruns a second with users who never pause, and the wait with users who change something once a second."""

import asyncio
import itertools
import time

from benchmarks.common import baseline_server, row, spread, table
from benchmarks.visitor import visit
from tests.browser import driver
from workedml import catalogue

SECONDS, ROUNDS = 10, 3


async def crowd(address, pages, users, pause, seed):
    """Returns each rerun's wait, the seconds taken, and the errors."""
    waits, ready = [], asyncio.Barrier(users + 1)

    async def user(number):
        async with visit(address, pages[number % len(pages)], seed=f"{seed}/{users}/{number}") as visitor:
            await ready.wait()
            until = time.monotonic() + SECONDS
            await asyncio.sleep(pause * number / users)
            while time.monotonic() < until:
                waits.append(wait := await visitor.move_a_slider())
                await asyncio.sleep(max(0, pause - wait / 1000))
            return visitor.errors

    async with asyncio.timeout(600), asyncio.TaskGroup() as group:
        tasks = [group.create_task(user(number)) for number in range(users)]
        await ready.wait()
        started = time.monotonic()
    return waits, time.monotonic() - started, sum(task.result() for task in tasks)


def main():
    with driver.server() as (ours, _), baseline_server() as (usual, _), baseline_server(tuned=True) as (tuned, _):
        servers = {
            "baseline": (usual, [""]),
            "baseline, our settings": (tuned, [""]),
            "all topics": (ours, list(catalogue.TOPICS)),
        }
        for server in servers.values():  # so that no timed rerun waits for an import
            asyncio.run(crowd(*server, len(catalogue.TOPICS), 0, seed="warm-up"))
        table("Load", "users", "server", "reruns a second", "against the baseline", "ms, median / p95", "errors")
        for users, pause in ((len(catalogue.TOPICS), 0), (30, 1), (50, 1)):
            runs, rates = {name: [] for name in servers}, {}
            for seed, name in itertools.product(range(ROUNDS), servers):
                runs[name].append(asyncio.run(crowd(*servers[name], users, pause, seed)))
            for name, results in runs.items():
                waits, seconds, errors = zip(*results, strict=True)
                waits = list(itertools.chain(*waits))
                rates[name] = len(waits) / sum(seconds)
                who = f"{users}, once a second" if pause else f"{users}, never pausing"
                ratio = f"{rates[name] / rates['baseline']:.1f}×"
                row(who, name, f"{rates[name]:.1f}", ratio, spread(waits), sum(errors))
