"""The perceptron and the sigmoid unit."""

from data.examples import Needs
from lessons.common import BIAS
from lessons.linear import START
from lessons.perceptron import settings
from lessons.perceptron.derivations import DERIVATIONS
from lessons.perceptron.fits import code, trained
from lessons.perceptron.problems import KINDS
from lessons.perceptron.solution import solve
from lessons.topic import Topic

TOPIC = Topic(
    "perceptron",
    presets=settings.PRESETS,
    settings=(settings.UNIT, settings.RATE, settings.PASSES, settings.ORDER, settings.UPDATE, START),
    conventions=(BIAS, settings.ZERO, settings.RULE),
    solve=solve,
    code=code,
    derivations=DERIVATIONS,
    kinds=KINDS,
    sources=settings.SOURCES,
    needs=Needs(numeric=True, two_classes=True, max_rows=5_000),
    predict=lambda inputs, rows: trained(inputs).predict(rows),
    tied_to_data=(START,),
)
