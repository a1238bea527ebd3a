"""How large a table may be."""

from workedml.errors import InputError

MAX_MEGABYTES = 25
MAX_UNPACKED_MEGABYTES = 100  # an xlsx file is a zip archive
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_CELLS = 21_000_000  # room for 100,000 rows of 200 columns
MAX_CELL_LENGTH = 10_000
MAX_CLASSES = 30
MAX_CATEGORIES = 100  # in a column that is coded as 0/1
MAX_CODED_COLUMNS = 1_000  # once all are coded
HEADING_LINES = 30  # titles and the header are looked for this far down


def check_bytes(size: int) -> None:
    if size > MAX_MEGABYTES * 2**20:
        raise InputError(f"This is more than the {MAX_MEGABYTES} MB that can be read. Keep fewer rows or columns.")


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"The table has more than {MAX_ROWS:,} rows. Keep a sample of them.")
    if columns > MAX_COLUMNS:
        raise InputError(f"The table has more than {MAX_COLUMNS} columns. Keep fewer.")
    if rows * columns > MAX_CELLS:
        raise InputError(f"The table has more than {MAX_CELLS:,} cells. Keep fewer rows or columns.")
