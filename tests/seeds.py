import os

# The full check of the practice problems: WORKEDML_SEEDS=1000
SEEDS = range(int(os.environ.get("WORKEDML_SEEDS", 24)))
