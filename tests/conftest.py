import os

# Tests run in parallel, and the matrices are small.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("STREAMLIT_LOGGER_LEVEL", "error")  # AppTest warns of its own bare mode at each run
os.environ.setdefault("OMP_NUM_THREADS", "1")
