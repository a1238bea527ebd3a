"""A topic's one result. The key number, picture, steps, predictions, shown code and exports all read it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from workedml.data.examples import Examples


@dataclass(frozen=True)
class Headline:
    """The key number, and one sentence that reads the picture aloud. Texts are Markdown."""

    label: str
    value: float  # NaN where it is undefined; `shown` then says so
    shown: str
    sentence: str


@dataclass(frozen=True, eq=False)
class Predictor:
    """The model on show, and how well it does."""

    predict: Callable[[pd.DataFrame], NDArray[Any]]  # on rows coded like `judged.X`
    judged: Examples  # the rows that `error` is measured on, with the labels that the model is held to
    error: float  # the share that is wrong; for a number, the mean squared error
    rows: str = "training"  # what to call the judged rows


class Result(ABC):
    """Subclasses are frozen dataclasses. They hold the fit and the settings that it was made with, never `Inputs`."""

    @property
    @abstractmethod
    def headline(self) -> Headline: ...

    @property
    def predictor(self) -> Predictor | None:
        """None where the problem on show makes no predictions for the table's rows."""
        return None
