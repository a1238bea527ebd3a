"""Open one topic on tables that are small to send and costly to use. Prints a line of JSON for each visit.

python -m tests.hosting.heavy TOPIC...
"""

import json
import resource
import sys
import time

import numpy as np
import pandas as pd

from workedml import InputError, catalogue, pacing
from workedml.core import switching
from workedml.core.inputs import Inputs
from workedml.data import Table
from workedml.worked import Worked

MOST_BYTES, MOST_SECONDS = 2 * 2**30, 600


def numbers(rows, columns, classes=2):
    rng = np.random.default_rng(0)
    cells = pd.DataFrame(rng.normal(size=(rows, columns)).round(2)).add_prefix("x")
    return cells.assign(y=np.arange(rows, dtype=float) % classes)


def words(rows, columns, values, length=1):
    rng = np.random.default_rng(0)
    spellings = np.array([f"{'w' * length}{value}" for value in range(values)], dtype=object)
    cells = pd.DataFrame(spellings[rng.integers(values, size=(rows, columns))], dtype="str").add_prefix("x")
    return cells.assign(y=np.arange(rows, dtype=float) % 2)


def counted(cells, count):
    return Table(cells.assign(count=float(count)), target="y", counts="count")


def asking(cells, labelled):
    return Table(cells.assign(y=cells["y"].where(cells.index < labelled)))


TABLES = {
    "wide": lambda: Table(numbers(60, 499)),
    "long": lambda: Table(numbers(200_000, 2)),
    "many categories": lambda: Table(words(300, 200, 100)),
    "categories at the limit": lambda: Table(words(300, 10, 100)),
    "many classes": lambda: Table(numbers(300, 100, classes=30)),
    "large counts": lambda: counted(numbers(2, 450), 500_000),
    "long texts with counts": lambda: counted(words(4, 40, 4, length=9_000), 250_000),
    "many rows to predict": lambda: asking(words(200_000, 10, 100), 1_000),
}


class Stopwatch(pacing.Pace):
    def __init__(self):
        self.started = self.last = time.process_time()
        self.longest = 0.0

    def give_way(self):
        now = time.process_time()
        self.longest = max(self.longest, now - self.last)
        self.last = now


def visit(topic, table):
    """The key number, the pictures and the worked solution."""
    inputs = Inputs(topic, switching.to_table(Inputs(topic), table), table)
    try:
        shown = inputs.result.headline.shown
        worked = Worked("", inputs, topic.solve)
        assert worked.figures and worked.steps
    except InputError as why_not:
        return {"refusal": str(why_not)}
    return {"result": shown}


def main(names):
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    for kind, make in TABLES.items():
        table = make()
        for topic in map(catalogue.topic, names):
            if topic.sources:
                with pacing.paced_by(watch := Stopwatch()):
                    try:
                        outcome = visit(topic, table)
                    except MemoryError:
                        outcome = {"failure": "out of memory"}
                watch.give_way()
                times = {"seconds": round(watch.last - watch.started, 2), "longest": round(watch.longest, 2)}
                print(json.dumps({"topic": topic.name, "table": kind} | times | outcome), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
