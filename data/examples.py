"""From a table to what a method can learn from: labelled rows, rows to predict, and a note on each change."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from workedml.caching import cached_property
from workedml.data import categories
from workedml.data.cells import as_numbers, is_missing, read_cell
from workedml.data.limits import MAX_CATEGORIES as MAX_CATEGORIES
from workedml.data.limits import MAX_CLASSES as MAX_CLASSES
from workedml.data.limits import MAX_CODED_COLUMNS
from workedml.data.roles import quoted
from workedml.data.table import Table, holds_numbers
from workedml.errors import InputError

SIGNS = {"+": 1, "-": -1, "−": -1}
BLANK = "(blank)"
ONE_GROUP = "rows"  # every row's class, where there are no labels
MAX_CODED_CELLS = 25_000_000
MAX_REPEATED_BYTES = 64 * 2**20  # of rows that are repeated by their counts
LARGEST = 1e100  # sums of squares must stay finite


@dataclass(frozen=True)
class Needs:
    """What a method asks of its data."""

    numeric: bool = False  # signs become -1 and +1, other text becomes 0/1 columns
    two_classes: bool = False
    regression: bool = False  # the target is a number
    unlabelled: bool = False  # there is no target; a column of labels is set aside
    text_target: bool = False  # with `regression`: or else text, of any number of values
    counts: bool = False  # it takes a count per row; otherwise rows are repeated
    max_rows: int = 100_000  # past this, a stratified sample


@dataclass(frozen=True, eq=False)
class Examples:
    """`rows` and `unlabelled` have the user's columns; `X` and `queries` are the same rows, coded for the model."""

    rows: pd.DataFrame  # indexed by position in the table
    y: NDArray[Any]
    counts: NDArray[np.float64] | None
    unlabelled: pd.DataFrame
    target: str
    one_hot: dict[str, tuple[str, ...]]
    notes: tuple[str, ...]
    needs: Needs = field(default_factory=Needs)  # that they were prepared for
    respelt: dict[str, dict[str, str]] = field(default_factory=dict)  # by column: a query's category, and the table's

    @cached_property
    def X(self) -> pd.DataFrame:
        return self.encode(self.rows)

    @cached_property
    def queries(self) -> pd.DataFrame:
        return self.encode(self.unlabelled)

    @cached_property
    def classes(self) -> NDArray[Any]:
        return np.sort(pd.unique(self.y))

    @cached_property
    def codes(self) -> NDArray[np.intp]:
        """Each row's place in `classes`."""
        return pd.factorize(self.y, sort=True)[0]

    @cached_property
    def class_names(self) -> tuple[str, ...]:
        return class_names(self.classes)

    @cached_property
    def numbers(self) -> NDArray[np.intp]:
        """Each row's number in the user's table, from 1. Name rows by these, never by their place in `rows`."""
        return np.asarray(self.rows.index, dtype=np.intp) + 1

    @property
    def width(self) -> int:
        """The number of columns in `X`."""
        return self.rows.shape[1] + sum(len(values) - 1 for values in self.one_hot.values())

    def encode(self, rows: pd.DataFrame) -> pd.DataFrame:
        rows = categories.respelt(rows, self.respelt)
        if not self.one_hot:
            return rows
        columns: dict[str, ArrayLike] = {}
        for name in rows.columns:
            if name in self.one_hot:
                cells = rows[name].array
                columns |= {f"{name} = {v}": np.asarray(cells == v, dtype=float) for v in self.one_hot[name]}
            else:
                columns[name] = rows[name].to_numpy()
        return pd.DataFrame(columns, rows.index)

    def take(self, positions: NDArray[np.intp]) -> "Examples":
        counts = None if self.counts is None else self.counts[positions]
        return replace(self, rows=self.rows.iloc[positions], y=self.y[positions], counts=counts)

    def with_flipped_labels(self, share: float, seed: int) -> "Examples":
        """A seeded `share` of each class is given the next class's label."""
        if share == 0:
            return self
        codes = self.codes.copy()
        flipped = stratified_sample(codes, round(share * len(codes)), seed)
        codes[flipped] = (codes[flipped] + 1) % len(self.classes)
        return replace(self, y=self.classes[codes])


def class_names(classes: NDArray[Any]) -> tuple[str, ...]:
    if classes.tolist() == [-1, 1]:
        return ("−1", "+1")
    return tuple(f"{label:.12g}" if isinstance(label, float) else str(label) for label in classes.tolist())


def stratified_sample(codes: NDArray[np.intp], size: int, seed: int) -> NDArray[np.intp]:
    """Sorted positions of `size` rows, with the classes in proportion and, room permitting, all present."""
    if size >= len(codes):
        return np.arange(len(codes))
    shuffled = np.random.default_rng(seed).permutation(len(codes))
    place_in_class = pd.Series(codes[shuffled]).groupby(codes[shuffled]).cumcount().to_numpy()
    share_before = place_in_class / np.bincount(codes)[codes[shuffled]]
    return np.sort(shuffled[np.argsort(share_before, kind="stable")[:size]])


def feature_names(table: Table, target: str) -> tuple[str, ...]:
    """A column that is still empty waits, unless all are."""
    others = {target, table.counts, *table.ignored}
    offered = tuple(name for name in table.cells.columns.tolist() if name not in others)
    return tuple(name for name in offered if name not in table.empty_columns) or offered


def target_of(table: Table, needs: Needs) -> str:
    """Where no target is needed, only a column of text is taken for labels."""
    target = table.default_target
    return "" if needs.unlabelled and target and pd.api.types.is_numeric_dtype(table.frame[target]) else target


def labels(table: Table, target: str) -> pd.Series:
    """The target column; NaN marks a row to predict."""
    column = table.frame[target]
    if not pd.api.types.is_numeric_dtype(column):
        column = _signs_as_numbers(column.where(~asked) if (asked := column.array == "?").any() else column)
    return column


def prepare(
    table: Table,
    needs: Needs,
    target: str = "",
    features: tuple[str, ...] | None = None,
    classes: tuple[str, ...] = (),
    seed: int = 0,
) -> Examples:
    """Pick the columns and classes, and say what became of every row. `classes` go by `class_names`."""
    if table.cells.empty:
        raise InputError("The table is empty. Add some rows, or pick another data set.")
    target = target or target_of(table, needs)
    names = feature_names(table, target) if features is None else features
    if needs.unlabelled and not names:
        raise InputError("The table needs at least one feature column. Add a column.")
    if not needs.unlabelled and (not target or (not names and not needs.regression)):
        raise InputError("The table needs a label column and at least one feature column. Add a column.")
    notes: list[str] = []
    if table.empty_columns:
        notes.append(f"Not used while empty: {quoted(sorted(table.empty_columns))}.")
    rows = feature_rows(table, names, needs)
    y = pd.Series(ONE_GROUP, rows.index) if needs.unlabelled else labels(table, target)
    if needs.unlabelled and target:
        notes.append(f"This method uses no labels, so “{target}” is set aside.")
    if needs.regression and not needs.text_target and not pd.api.types.is_numeric_dtype(_checked(table, target, y)):
        raise InputError(f"The target “{target}” holds text, but this method models a number. Pick another.")

    filled, complete = table.filled.any(axis=0), rows.notna().to_numpy(dtype=bool).all(axis=1)
    labelled = pd.notna(y.array)
    if (lost := int((filled & ~complete).sum())) > 0:
        gaps = quoted(name for name in names if (rows[name].isna().to_numpy() & filled).any())
        notes.append(f"Left out for lack of a number in {gaps}: {lost:,} of {int(filled.sum()):,} rows.")
        left = y[complete & labelled].nunique()
        if left < (1 if needs.regression else min(2, y.nunique())):
            raise InputError(
                f"{lost:,} of the {int(filled.sum()):,} rows lack a number in {gaps}, which leaves too few to learn "
                "from. Fill in those cells, or set the column to be ignored."
            )
    keep, asked = filled & complete & labelled, filled & complete & ~labelled
    if not keep.any():
        raise InputError(f"No row has both a value for “{target}” and all its features. Fill in the table.")
    kept = rows if keep.all() else rows[keep]
    texts = [str(name) for name, dtype in rows.dtypes.items() if not pd.api.types.is_numeric_dtype(dtype)]
    if texts and (blank := np.array([kept[name].array == BLANK for name in texts])).any():
        gaps = quoted(name for name, cells in zip(texts, blank, strict=True) if cells.any())
        notes.append(f"Empty cells in {gaps} count as the category “{BLANK}”: {blank.any(axis=0).sum():,} of the rows.")
    if table.uploaded and asked.any() and (unanswered := int((table.frame[target][asked] != "?").sum())):
        notes.append(f"Not learnt from, for lack of a value in “{target}”: {unanswered:,} of the rows.")
    notes += categories.look_alikes(table.frame[[*texts, *filter(None, [target])]][keep])
    notes += _per_cent_note(table, [*names, *filter(None, [target])])
    one_hot = _one_hot(kept[texts], notes) if needs.numeric and texts else {}
    counts = _counts(table, keep) if table.counts else None
    examples = Examples(kept, y.to_numpy()[keep], counts, rows.take(np.flatnonzero(asked)), target, one_hot, ())
    examples = _chosen_rows(examples, needs, classes, seed, notes)
    respelt = categories.match_queries(examples.unlabelled[texts], examples.rows, notes)
    queries = categories.respelt(examples.unlabelled, respelt)
    return replace(examples, unlabelled=queries, respelt=respelt, notes=tuple(notes), needs=needs)


def _chosen_rows(whole: Examples, needs: Needs, classes: tuple[str, ...], seed: int, notes: list[str]) -> Examples:
    """Repeat, pick and sample the rows by place alone. Their cells are copied last, once it is known that they fit."""
    examples = replace(whole, rows=pd.DataFrame(index=pd.RangeIndex(len(whole.y))))
    if (counts := examples.counts) is not None:
        examples = examples.take(np.flatnonzero(counts > 0)) if needs.counts else _repeated(examples, counts)
    if not (needs.regression or needs.unlabelled):
        examples = _of_classes(examples, needs, classes, notes)
    if (total := len(examples.y)) > needs.max_rows:
        strata = np.zeros(total, dtype=np.intp) if needs.regression else examples.codes
        examples = examples.take(stratified_sample(strata, needs.max_rows, seed))
        kind = "seeded" if needs.regression else "seeded, stratified"
        notes.append(f"This method uses a {kind} sample of {needs.max_rows:,} of {total:,} rows.")
    places = examples.rows.index.to_numpy()
    _check_size(whole, places)
    unchanged = np.array_equal(places, np.arange(len(whole.y)))
    return replace(examples, rows=whole.rows if unchanged else whole.rows.iloc[places])


def feature_rows(table: Table, names: Iterable[str], needs: Needs) -> pd.DataFrame:
    """Every row of the table, with these columns as the method reads them. NaN is a missing number."""
    return pd.DataFrame({name: _feature(table, name, needs) for name in names}, index=table.frame.index)


def _signs_as_numbers(column: pd.Series) -> pd.Series:
    signs = all(value in SIGNS for value in column.unique() if isinstance(value, str))
    return column.map(SIGNS).astype(float) if signs else column


def _feature(table: Table, name: str, needs: Needs) -> pd.Series:
    column = _checked(table, name, table.frame[name])
    if pd.api.types.is_numeric_dtype(column):
        return column if column.dtype == float else column.astype(float)
    if needs.numeric and pd.api.types.is_numeric_dtype(signs := _signs_as_numbers(column)):
        return signs
    return column.fillna(BLANK) if column.hasnans else column


def _checked(table: Table, name: str, column: pd.Series) -> pd.Series:
    """Refuse a column of numbers with a slip in it, which would otherwise pass for categories."""
    if pd.api.types.is_numeric_dtype(column):
        if (huge := np.abs(column.to_numpy(dtype=float)) > LARGEST).any():
            raise InputError(f"Row {huge.argmax() + 1} of “{name}” is beyond ±{LARGEST:g}. Use a larger unit.")
    elif name not in table.categorical and holds_numbers(column):
        slips = column[pd.notna(column.array) & ~is_missing(column) & np.isnan(as_numbers(column))]
        if len(slips):
            raise InputError(
                f"Column “{name}” holds numbers, but row {slips.index[0] + 1} has “{slips.iloc[0][:40]}”. "
                f"{_remedy(slips.iloc[0])}, or set the column to be read as categories."
            )
    return column


def _remedy(cell: str) -> str:
    try:
        read_cell(cell)
    except InputError as why_not:
        if "is not a number" not in str(why_not):
            return str(why_not).removesuffix(".")
    return "Correct that cell"


def _per_cent_note(table: Table, names: list[str]) -> list[str]:
    for name in names:
        first = table.cells[name].iat[0]
        if isinstance(first, str) and first.endswith("%") and isinstance(value := table.frame[name].iat[0], float):
            return [f"Per cents are read as fractions: “{first}” in “{name}” is {value:g}."]
    return []


def _check_size(whole: Examples, places: NDArray[np.intp]) -> None:
    """Of the rows at these places, and the rows to predict."""
    rows = len(places) + len(whole.unlabelled)
    if whole.width > MAX_CODED_COLUMNS:
        raise InputError(
            f"Coded as 0/1 columns, the categories make {whole.width:,} features, and this method takes "
            f"{MAX_CODED_COLUMNS:,}. Ignore some columns of text, or use two features."
        )
    if whole.counts is not None and (times := np.bincount(places, minlength=len(whole.y))).max() > 1:
        texts = whole.rows.select_dtypes(exclude="number")
        letters = sum(int(times @ column.str.len().to_numpy()) for _, column in texts.items())
        if letters + 8 * len(places) * whole.width > MAX_REPEATED_BYTES:
            raise InputError(
                f"Repeated by their counts, these are {len(places):,} long rows, too much for this method. "
                "Scale the counts down, or ignore some columns."
            )
    if whole.width * rows > MAX_CODED_CELLS:
        coded = ", with text coded as 0/1 columns," if whole.one_hot else ""
        raise InputError(
            f"{rows:,} rows of {whole.width:,} features{coded} are too many for this method. Ignore some columns."
        )


def _one_hot(rows: pd.DataFrame, notes: list[str]) -> dict[str, tuple[str, ...]]:
    coded = {}
    for name in rows.columns:
        values = tuple(sorted(rows[name].unique()))
        if len(values) > MAX_CATEGORIES:
            raise InputError(f"Column “{name}” has {len(values):,} different texts. Ignore that column.")
        coded[name] = values[1:] if len(values) == 2 else values
    if coded:
        notes.append(f"This method needs numbers, so the categories in {quoted(coded, 3)} are coded as 0/1 columns.")
    return coded


def _counts(table: Table, keep: NDArray[np.bool_]) -> NDArray[np.float64]:
    counts = as_numbers(table.frame[table.counts].astype("str"))[keep]
    if not ((counts >= 0) & (counts <= 1e12) & (counts == counts.round())).all() or not counts.any():
        raise InputError(f"The counts in “{table.counts}” must be whole numbers from 0 to 10¹², and not all 0.")
    return np.asarray(counts, dtype=float)


def _repeated(examples: Examples, counts: NDArray[np.float64]) -> Examples:
    if counts.sum() > 1_000_000:
        raise InputError("The counts add up to over 1,000,000 rows, too many for this method. Scale them down.")
    return replace(examples.take(np.repeat(np.arange(len(counts)), counts.astype(int))), counts=None)


def _of_classes(examples: Examples, needs: Needs, chosen: tuple[str, ...], notes: list[str]) -> Examples:
    found = len(examples.classes)
    if found > MAX_CLASSES:
        raise InputError(
            f"The target “{examples.target}” has {found:,} different values, and at most {MAX_CLASSES} "
            "classes can be shown. Pick the column that holds the labels as the target."
        )
    names = examples.class_names
    if found < 2:
        raise InputError(f"Every row has the same label, “{names[0]}”. Add a row of a second class.")
    if not needs.two_classes or found == 2:
        return examples
    pair = [names.index(name) for name in dict.fromkeys(chosen) if name in names]
    first, second = sorted(pair) if len(pair) == 2 else (0, 1)
    notes.append(f"Of the {found} classes, this method uses “{names[first]}” and “{names[second]}”.")
    return examples.take(np.flatnonzero(np.isin(examples.codes, (first, second))))
