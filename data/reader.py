"""Read a table from a file or from bytes."""

import io
from os import PathLike
from pathlib import Path

import pandas as pd

from .table import Table


def read_table(source: str | PathLike[str] | bytes) -> Table:
    content = source if isinstance(source, bytes) else Path(source).read_bytes()
    return parse_csv(content.decode())


def parse_csv(text: str) -> Table:
    """Plain CSV with a header, as `Table.to_csv` writes it. Nothing is guessed."""
    try:
        rows = pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False, header=None)
    except (pd.errors.ParserError, pd.errors.EmptyDataError) as error:
        raise ValueError("The table is empty, or a row has more cells than the header.") from error
    header = rows.iloc[0].tolist()
    if len(set(header)) < len(header):
        raise ValueError("Two columns of the table have the same name. Rename one.")
    return Table(rows.iloc[1:].set_axis(header, axis=1).reset_index(drop=True))
