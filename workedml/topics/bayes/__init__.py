"""Bayes rule."""

from workedml.core.topic import Topic
from workedml.topics.bayes import settings
from workedml.topics.bayes.derivations import DERIVATIONS
from workedml.topics.bayes.problems import KINDS
from workedml.topics.bayes.solution import code, solve

TOPIC = Topic(
    "bayes",
    task="no table",
    presets=settings.PRESETS,
    settings=settings.ALL,
    solve=solve,
    code=code,
    derivations=DERIVATIONS,
    kinds=KINDS,
)
