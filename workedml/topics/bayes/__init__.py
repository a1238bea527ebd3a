"""Bayes rule."""

from workedml.core.topic import Topic
from workedml.topics.bayes import settings
from workedml.topics.bayes.code import code
from workedml.topics.bayes.derivations import DERIVATIONS
from workedml.topics.bayes.problems import KINDS
from workedml.topics.bayes.result import result
from workedml.topics.bayes.solution import solve

TOPIC = Topic(
    "bayes",
    task="no table",
    presets=settings.PRESETS,
    settings=settings.ALL,
    result=result,
    solve=solve,
    code=code,
    derivations=DERIVATIONS,
    kinds=KINDS,
)
