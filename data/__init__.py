"""Tables: the bundled data sets, seeded samplers, and the reader for a user's own files."""

from workedml.data.reader import read_table
from workedml.data.table import Table

__all__ = ["Table", "read_table"]
