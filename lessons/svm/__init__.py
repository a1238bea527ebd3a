"""The support vector machine and the hinge loss."""

from data.examples import Needs
from lessons import common
from lessons.svm import settings
from lessons.svm.derivations import DERIVATIONS
from lessons.svm.fits import code, predict
from lessons.svm.problems import KINDS
from lessons.svm.solution import solve
from lessons.topic import Topic

TOPIC = Topic(
    "svm",
    presets=settings.PRESETS,
    settings=settings.SETTINGS,
    conventions=(common.BIAS, settings.UNITS, settings.POLYNOMIAL, settings.SCHEDULE, settings.ORDER),
    solve=solve,
    code=code,
    predict=predict,
    derivations=DERIVATIONS,
    kinds=KINDS,
    sources=settings.SOURCES,
    needs=Needs(numeric=True, two_classes=True, max_rows=3_000),
)
