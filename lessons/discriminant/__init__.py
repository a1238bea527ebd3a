"""Discriminant analysis."""

from data.examples import Needs
from lessons import common
from lessons.discriminant import settings
from lessons.discriminant.current import code, fitted
from lessons.discriminant.derivations import DERIVATIONS
from lessons.discriminant.problems import KINDS
from lessons.discriminant.solution import solve
from lessons.generative.query import QUERY_SETTINGS
from lessons.topic import Topic

TOPIC = Topic(
    "discriminant",
    presets=settings.PRESETS,
    settings=(
        settings.ORIGIN,
        settings.COVARIANCE,
        settings.SHRINKAGE,
        settings.GIVEN,
        settings.FEATURE_COUNT,
        settings.CLASS_COUNT,
        *QUERY_SETTINGS,
    ),
    conventions=(common.DIVISOR,),
    solve=solve,
    code=code,
    derivations=DERIVATIONS,
    kinds=KINDS,
    sources=settings.SOURCES,
    needs=Needs(numeric=True),
    predict=lambda inputs, rows: fitted(inputs).predict(rows),
    tied_to_data=QUERY_SETTINGS,
    uses_table=lambda inputs: inputs[settings.ORIGIN] == "fitted",
    for_a_table={settings.ORIGIN.name: "fitted"},
)
