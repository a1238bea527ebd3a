"""Any of the classifiers on one data set."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lessons import common, sources
from lessons.compare import settings
from lessons.compare.contest import outcomes
from lessons.compare.derivations import DERIVATIONS
from lessons.compare.solution import code, solve
from lessons.inputs import Inputs
from lessons.topic import Topic


def _predict(inputs: Inputs, rows: pd.DataFrame) -> NDArray[Any]:
    """By the first learner."""
    first = outcomes(inputs, rows)[0]
    return inputs.examples().classes[np.asarray(first.model.predict(first.extra), dtype=np.intp)]


def _uses_table(inputs: Inputs) -> bool:
    view = inputs[common.VIEW]
    return view != "why" and (view, inputs[common.PART]) != ("experiments", "dependence")


TOPIC = Topic(
    "compare",
    presets=settings.PRESETS,
    settings=settings.SETTINGS,
    conventions=(settings.SCALE,),
    solve=solve,
    code=code,
    derivations=DERIVATIONS,
    sources=(*sources.SHAPES, *sources.REAL_CLASSES),
    predict=_predict,
    uses_table=_uses_table,
)
