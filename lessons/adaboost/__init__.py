"""AdaBoost."""

from data.examples import Needs
from lessons import sources
from lessons.adaboost import settings
from lessons.adaboost.derivations import DERIVATIONS
from lessons.adaboost.fits import code, fitted
from lessons.adaboost.problems import KINDS
from lessons.adaboost.solution import solve
from lessons.topic import Topic

TOPIC = Topic(
    "adaboost",
    presets=settings.PRESETS,
    settings=(settings.ROUNDS, settings.ROUND, settings.FLIPPED, settings.TIES),
    conventions=(settings.VOTE, settings.THRESHOLDS),
    solve=solve,
    code=code,
    derivations=DERIVATIONS,
    kinds=KINDS,
    sources=sources.CLASSIFICATION,
    needs=Needs(numeric=True, two_classes=True, max_rows=20_000),
    predict=lambda inputs, rows: fitted(inputs)[1].predict(rows),
    tied_to_data=(settings.TIES,),
)
