"""Tables: the bundled data sets, seeded samplers, and the reader for a user's own files."""

from .reader import read_table
from .table import Table

__all__ = ["Table", "read_table"]
