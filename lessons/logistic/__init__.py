"""Logistic regression."""

from data.examples import Needs
from lessons.common import BIAS
from lessons.linear import START
from lessons.logistic import settings
from lessons.logistic.derivations import DERIVATIONS
from lessons.logistic.fits import code, descended
from lessons.logistic.problems import KINDS
from lessons.logistic.solution import solve
from lessons.topic import Topic

TOPIC = Topic(
    "logistic",
    presets=settings.PRESETS,
    settings=(
        settings.PENALTY,
        settings.STEP_SIZE,
        settings.STEPS,
        settings.ITERATION,
        settings.STANDARDISE,
        settings.LOSS_PICTURE,
        START,
    ),
    conventions=(BIAS, settings.GRADIENT),
    solve=solve,
    code=code,
    derivations=DERIVATIONS,
    kinds=KINDS,
    sources=settings.SOURCES,
    needs=Needs(numeric=True, max_rows=20_000),
    predict=lambda inputs, rows: descended(inputs).predict(rows),
    tied_to_data=(START,),
)
