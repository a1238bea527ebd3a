"""The servers to compare, and the report's tables."""

from pathlib import Path

import numpy as np

from tests.browser import driver

BASELINE = Path(__file__).with_name("baseline")
OUR_SETTINGS = ("--runner.postScriptGC=false", "--runner.magicEnabled=false", "--server.fileWatcherType=none")
# The SVM page doing the baseline's work.
SAME_WORK = {"example": "rbf"}


def baseline_server(tuned=False):
    if tuned:
        return driver.server(cwd=BASELINE, flags=OUR_SETTINGS, env={"OPENBLAS_NUM_THREADS": "1"})
    return driver.server(cwd=BASELINE)


def spread(milliseconds):
    """The median and the 95th percentile."""
    return " / ".join(f"{value:,.{0 if value >= 20 else 1}f}" for value in np.percentile(milliseconds, [50, 95]))


def times_faster(baseline, ours):
    ratio = np.median(baseline) / np.median(ours)
    return f"{ratio:.{1 if ratio >= 0.05 else 2}f}×"


def table(title, *header):
    print(f"\n### {title}\n")
    row(*header)
    row(*["---"] * len(header))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
