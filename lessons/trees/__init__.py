"""Decision trees."""

from data.examples import Needs
from lessons.topic import Topic
from lessons.trees import settings
from lessons.trees.derivations import DERIVATIONS
from lessons.trees.growing import code, fitted
from lessons.trees.point_sets import on_show
from lessons.trees.problems import KINDS
from lessons.trees.solution import solve

TOPIC = Topic(
    "trees",
    presets=settings.PRESETS,
    settings=(settings.SPLITS, settings.DEPTH, settings.PRICE, settings.POINTS, *settings.TIED_TO_DATA),
    conventions=(settings.IMPURITY, settings.LOG, settings.BRANCHES, settings.RATIO),
    solve=solve,
    code=code,
    derivations=DERIVATIONS,
    kinds=KINDS,
    sources=settings.SOURCES,
    needs=Needs(counts=True),
    predict=lambda inputs, rows: fitted(inputs)[1].predict(rows),
    tied_to_data=(settings.SPLITS, *settings.TIED_TO_DATA),
    uses_table=lambda inputs: not on_show(inputs),
)
