"""Any of the classifiers on one data set."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from workedml.core import common, sources
from workedml.core.inputs import Inputs
from workedml.core.topic import Topic
from workedml.topics.compare import settings
from workedml.topics.compare.derivations import DERIVATIONS
from workedml.topics.compare.result import outcomes
from workedml.topics.compare.solution import code, solve


def _predict(inputs: Inputs, rows: pd.DataFrame) -> NDArray[Any]:
    """By the first learner."""
    first = outcomes(inputs, rows)[0]
    return inputs.examples().classes[np.asarray(first.model.predict(first.extra), dtype=np.intp)]


def _uses_table(inputs: Inputs) -> bool:
    view = inputs[common.VIEW]
    return view != "why" and (view, inputs[common.PART]) != ("experiments", "dependence")


TOPIC = Topic(
    "compare",
    task="classify",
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
