"""What a topic supplies. The frame, the home page, practice and exams need nothing else from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd
from numpy.typing import NDArray

from workedml.core.common import DATA_SETTINGS, PAGE_SETTINGS
from workedml.core.settings import Choice, Setting
from workedml.core.sources import Source
from workedml.core.steps import Solution, Step
from workedml.data.examples import Examples, Needs
from workedml.errors import InputError

if TYPE_CHECKING:
    from workedml.core.dice import Dice
    from workedml.core.inputs import Inputs


@dataclass(frozen=True)
class Preset:
    """An exercise or example. It only fills the page's ordinary inputs, spelt as in a link."""

    name: str
    title: str
    params: Mapping[str, str]
    tries: tuple[str, ...] = ()  # "try this" prompts


@dataclass(frozen=True)
class Derivation:
    """A claim argued in short steps, or a discussion question answered in a few sentences."""

    name: str
    title: str
    claim: str  # Markdown; defines the symbols
    steps: tuple[Step, ...]
    check: Callable[["Inputs"], tuple[Step, ...]] | None = None  # the claim on the current numbers


class Degenerate(InputError):
    """These numbers make a poor problem; draw again."""


@dataclass(frozen=True)
class Kind:
    """A kind of practice problem: random inputs for the topic's own solver."""

    name: str
    title: str
    invent: Callable[["Dice"], Mapping[str, str]]  # link parameters, `table` among them
    # Raises Degenerate where the numbers are unfit. Every problem of a kind asks equally many questions.
    solve: Callable[["Inputs"], Solution]
    conventions: tuple[Choice, ...] = ()  # those that change its answers


@dataclass(frozen=True, eq=False)
class Topic:
    name: str
    presets: tuple[Preset, ...]  # the page opens on the first
    settings: tuple[Setting[Any], ...]
    solve: Callable[["Inputs"], Solution]
    code: Callable[["Inputs"], str]  # a snippet that prints the page's current result
    conventions: tuple[Choice, ...] = ()
    derivations: tuple[Derivation, ...] = ()
    kinds: tuple[Kind, ...] = ()
    sources: tuple[Source, ...] = ()  # empty: the page takes no table
    needs: Needs = field(default_factory=Needs)
    # The page's model on rows coded like `Examples.X`, for the download of predictions.
    predict: Callable[["Inputs", pd.DataFrame], NDArray[Any]] | None = None
    for_a_table: Mapping[str, str] = field(default_factory=dict)  # settings that make `uses_table` true
    has_plane: Callable[["Inputs"], bool] = lambda inputs: True  # false where no picture shows two features
    examples: Callable[["Inputs"], Examples] | None = None  # for a page that picks its own columns
    tied_to_data: tuple[Setting[Any], ...] = ()  # reset when another table is picked
    uses_table: Callable[["Inputs"], bool] = lambda inputs: True  # false while parameters are given

    @cached_property
    def parameters(self) -> dict[str, Setting[Any]]:
        """Every setting that a link to this page may hold."""
        shared: tuple[Setting[Any], ...] = (*PAGE_SETTINGS, *(DATA_SETTINGS if self.sources else ()))
        return {setting.name: setting for setting in (*shared, *self.settings, *self.conventions)}

    def preset(self, name: str) -> Preset:
        return next((preset for preset in self.presets if preset.name == name), self.presets[0])
