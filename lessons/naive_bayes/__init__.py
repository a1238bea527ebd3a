"""Naive Bayes."""

from lessons import common
from lessons.generative.query import QUERY_SETTINGS
from lessons.naive_bayes import settings
from lessons.naive_bayes.current import code, predict
from lessons.naive_bayes.derivations import DERIVATIONS
from lessons.naive_bayes.problems import KINDS
from lessons.naive_bayes.solution import solve
from lessons.topic import Topic

TOPIC = Topic(
    "naive_bayes",
    presets=settings.PRESETS,
    settings=(settings.ORIGIN, settings.SMOOTHING, settings.GIVEN, settings.SOURCE, *QUERY_SETTINGS),
    conventions=(common.DIVISOR, settings.PRIOR, settings.NUMBERS),
    solve=solve,
    code=code,
    derivations=DERIVATIONS,
    kinds=KINDS,
    sources=settings.SOURCES,
    predict=predict,
    tied_to_data=QUERY_SETTINGS,
    uses_table=lambda inputs: inputs[settings.ORIGIN] == "fitted",
    for_a_table={settings.ORIGIN.name: "fitted"},
)
