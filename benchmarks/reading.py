"""CPU time and memory for reading a table and preparing its rows: python -m benchmarks.reading"""

import gc
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd

from workedml.data import read_table, writer
from workedml.data.examples import Needs, prepare

CASES = [(suffix, rows, 10) for suffix in ("csv", "xlsx") for rows in (1_000, 10_000, 100_000)] + [("csv", 20_000, 200)]


def file(suffix: str, rows: int, columns: int) -> bytes:
    """Numbers to two decimals, and a label."""
    rng = np.random.default_rng(0)
    cells = pd.DataFrame(rng.normal(size=(rows, columns - 1)).round(2)).add_prefix("x")
    encode = writer.as_csv if suffix == "csv" else writer.as_xlsx
    return encode(cells.assign(label=rng.choice(["yes", "no"], rows)))


def megabytes(field: str) -> float:
    """Linux only."""
    line = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith(field))
    return int(line.split()[1]) / 1024


def measure(content: bytes, warm_up: bytes) -> str:
    prepare(read_table(warm_up), Needs())
    gc.collect()
    before, start = megabytes("VmRSS"), time.process_time()
    table = read_table(content)
    read = time.process_time()
    prepare(table, Needs(numeric=True))
    prepared = time.process_time()
    kept = (table.cells.memory_usage(deep=True).sum() + table.frame.memory_usage(deep=True).sum()) / 2**20
    return f"{read - start:.2f} | {prepared - read:.3f} | {megabytes('VmHWM') - before:.0f} | {kept:.1f}"


def main() -> None:
    print("| format | rows | columns | file, MB | read, s | prepare, s | peak, MB | kept, MB |")
    for suffix, rows, columns in CASES:
        content = file(suffix, rows, columns)
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            figures = fresh.submit(measure, content, file(suffix, 5, 3)).result()
        print(f"| {suffix} | {rows:,} | {columns} | {len(content) / 2**20:.2f} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
