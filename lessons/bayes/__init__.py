"""Bayes rule."""

from lessons.bayes import settings
from lessons.bayes.derivations import DERIVATIONS
from lessons.bayes.problems import KINDS
from lessons.bayes.solution import code, solve
from lessons.topic import Topic

TOPIC = Topic(
    "bayes",
    presets=settings.PRESETS,
    settings=settings.ALL,
    solve=solve,
    code=code,
    derivations=DERIVATIONS,
    kinds=KINDS,
)
