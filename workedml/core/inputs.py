"""Everything a page's result depends on: a preset, the user's changes to it, and perhaps their table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

from workedml.core import common
from workedml.core.settings import Setting
from workedml.core.sources import OWN, Source
from workedml.core.topic import Preset, Topic
from workedml.data.examples import Examples, Needs, feature_names, prepare, stratified_sample
from workedml.data.table import Table
from workedml.errors import InputError

T = TypeVar("T")
P = ParamSpec("P")
TEST_POINTS = 2_000
REMEMBERED = 3  # calls of each function


@dataclass(eq=False)
class Inputs:
    topic: Topic
    params: dict[str, str] = field(default_factory=dict)  # what differs from the preset, spelt as in a link
    own: Table | None = None
    memo: dict[object, list[tuple[Any, Any]]] = field(default_factory=dict)

    @property
    def preset(self) -> Preset:
        return self.topic.preset(self.params.get(common.EXAMPLE.name, ""))

    def __getitem__(self, setting: Setting[T]) -> T:
        if setting.name not in self.params and setting.name not in self.preset.params:
            return setting.default
        try:
            return setting.parse(self.spelt(setting))
        except InputError as allowed:
            raise InputError(f"“{setting.label}” must be {allowed}.") from allowed

    def spelt(self, setting: Setting[T]) -> str:
        text = self.params.get(setting.name, self.preset.params.get(setting.name))
        return setting.spell(setting.default) if text is None else text

    def changed(self, params: Mapping[str, str]) -> "Inputs":
        return replace(self, params={**self.params, **params})

    def remember(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call `function`, or reuse a recent result. Tables and arrays count as equal only if identical."""
        call = (args, tuple(kwargs.items()))
        recent = self.memo.setdefault(function, [])
        for earlier, result in recent:
            if _same(earlier, call):
                return cast(T, result)
        result = function(*args, **kwargs)
        recent[:] = [(call, result), *recent[: REMEMBERED - 1]]
        return result

    @property
    def ddof(self) -> int:
        """What the chosen variance divisor takes from n."""
        return int(self[common.DIVISOR] != "n")

    @property
    def source(self) -> Source | None:
        """None for the user's own table."""
        name = self[common.DATA]
        if name == OWN and self.own is not None:
            return None
        by_name = {source.name: source for source in self.topic.sources}
        return by_name.get(name) or by_name.get(self.preset.params.get("data", "")) or self.topic.sources[0]

    @property
    def table(self) -> Table:
        if (source := self.source) is None:
            return cast(Table, self.own)
        return self.remember(source.make, self[common.SIZE], self[common.NOISE], self[common.SEED])

    @property
    def target(self) -> str:
        table, source = self.table, self.source
        if self[common.TARGET] in table.cells.columns and self[common.TARGET] != table.counts:
            return self[common.TARGET]
        return (source.response if source and self.topic.needs.regression else "") or table.default_target

    @property
    def columns(self) -> tuple[str, ...]:
        """The features that the table offers."""
        return feature_names(self.table, self.target)

    @property
    def axes(self) -> tuple[str, ...]:
        """The two features in the picture; fewer if the table has fewer."""
        columns, source = self.columns, self.source
        usual = [name for name in (*(source.axes if source else ()), *columns) if name in columns]
        across = self[common.X_AXIS] if self[common.X_AXIS] in columns else next(iter(usual), None)
        up = [name for name in (self[common.Y_AXIS], *usual[1:], *usual) if name in columns and name != across]
        return () if across is None else (across, *up[:1])

    def examples(self, needs: Needs | None = None) -> Examples:
        """The rows to learn from, as this topic needs them."""
        if needs is None and self.topic.examples:
            return self.topic.examples(self)
        return self._prepared(self.table, needs or self.topic.needs)

    def train_and_test(self) -> tuple[Examples, Examples]:
        """A sampler's points and fresh ones; for any other table, a seeded split of 2/3 to 1/3."""
        source, seed = self.source, self[common.SEED]
        if source is None or not source.sampled:
            return self.remember(_split, self.examples(), seed)
        fresh = self.remember(source.make, TEST_POINTS, self[common.NOISE], seed + common.SEED.high + 1)
        return self.examples(), self._prepared(fresh, self.topic.needs)

    def _prepared(self, table: Table, needs: Needs) -> Examples:
        features = self.axes if self[common.FEATURES] == "two" else None
        return self.remember(prepare, table, needs, self.target, features, self[common.CLASSES], self[common.SEED])


def _split(examples: Examples, seed: int) -> tuple[Examples, Examples]:
    n = len(examples.y)
    if n < 6:
        raise InputError(f"A test set cannot be spared from {n} rows. Pick a table with at least 6.")
    train = stratified_sample(examples.codes, round(2 * n / 3), seed)
    return examples.take(train), examples.take(np.setdiff1d(np.arange(n), train))


def _same(a: object, b: object) -> bool:
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(_same, a, b))
    return a is b or (type(a) is type(b) and type(a).__hash__ is not None and bool(a == b))
