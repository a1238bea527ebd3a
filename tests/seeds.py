import os

# CI checks 24 problems of each kind. The full check is WORKEDML_SEEDS=1000.
SEEDS = range(int(os.environ.get("WORKEDML_SEEDS", 24 if os.environ.get("CI") else 8)))
