"""From starting the process to the first painted chart."""

import time

from benchmarks.common import SAME_WORK, baseline_server, row, spread, table, times_faster
from tests.browser import driver

PAINTED = "document.querySelector('.role-mark > *') || document.querySelector('.stImage img')?.complete"


def main():
    contenders = {
        "baseline": (baseline_server, ""),
        "SVM page": (driver.server, f"svm?example={SAME_WORK['example']}"),
        "Bayes page": (driver.server, "bayes"),
    }
    times = {name: [] for name in contenders}
    with driver.chromium() as browser:
        for _ in range(5):
            for name, (server, path) in contenders.items():
                page, started = browser.new_page(), time.perf_counter()
                with server() as (address, _):
                    page.goto(f"{address}/{path}", wait_until="commit")
                    page.wait_for_function(PAINTED, polling=20)
                    times[name].append(1000 * (time.perf_counter() - started))
                page.close()
    table("Process start to first chart", "page", "ms, median / p95", "against the baseline")
    for name, taken in times.items():
        row(name, spread(taken), times_faster(times["baseline"], taken))
