"""A table with the cells that a step is about lit up. Lit cells are in <mark>, for Markdown that allows HTML."""

from dataclasses import replace

from workedml.core import text
from workedml.core.steps import Focus, Grid


def lit(grid: Grid, focus: Focus) -> Grid:
    """Rows alone light up whole, and so do columns alone. Together they light up where they cross."""
    rows = {label for row in focus.rows for label in _labels(row)}
    columns = {j for j, title in enumerate(grid.header) if any(title in _labels(name) for name in focus.columns)}
    grid = _with_rows_in_sight(grid, focus)
    any_row = any(row[0] in rows for row in grid.rows)
    if not (any_row or columns):
        return grid

    def is_lit(row: tuple[str, ...], j: int) -> bool:
        if any_row and row[0] not in rows:
            return False
        return j in columns or not columns or (any_row and j == 0)

    header = tuple(_marked(title) if j in columns else title for j, title in enumerate(grid.header))
    cells = (tuple(_marked(cell) if is_lit(row, j) else cell for j, cell in enumerate(row)) for row in grid.rows)
    return replace(grid, header=header, rows=tuple(cells))


def cut_to(grid: Grid, most: int) -> Grid:
    """At most so many rows of a `lit` grid, in their order. Lit rows have the first claim."""
    places = sorted(range(len(grid.rows)), key=lambda place: not grid.rows[place][0].startswith("<mark>"))[:most]
    rows = tuple(grid.rows[place] for place in sorted(places))
    return replace(grid, rows=rows, left_out=grid.left_out + len(grid.rows) - len(rows))


def _with_rows_in_sight(grid: Grid, focus: Focus) -> Grid:
    """A long table shows its first rows. If those miss some that are lit, it shows the lit ones instead."""
    numbers = [int(row) for row in focus.rows if not isinstance(row, str)]
    if grid.only is None or {str(number) for number in numbers} <= {row[0] for row in grid.rows}:
        return grid
    chosen = grid.only(numbers)
    return replace(chosen, left_out=len(grid.rows) + grid.left_out - len(chosen.rows)) if chosen.rows else grid


def _labels(name: int | str) -> tuple[str, ...]:
    return (name, text.name(name)) if isinstance(name, str) else (str(name),)


def _marked(cell: str) -> str:
    return f"<mark>{cell.strip() or '&nbsp;'}</mark>"
