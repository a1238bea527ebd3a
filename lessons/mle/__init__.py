"""Maximum likelihood."""

from data.examples import Needs
from lessons import common
from lessons.mle import settings, solution
from lessons.mle.derivations import DERIVATIONS
from lessons.mle.presets import PRESETS, SOURCES
from lessons.mle.problems import KINDS
from lessons.topic import Topic

TOPIC = Topic(
    "mle",
    presets=PRESETS,
    settings=settings.SETTINGS,
    conventions=(common.DIVISOR, common.BIAS, settings.SPREAD),
    solve=solution.solve,
    code=solution.code,
    derivations=DERIVATIONS,
    kinds=KINDS,
    sources=SOURCES,
    needs=Needs(numeric=True, regression=True, text_target=True),
    examples=solution.examples,
    predict=solution.predict,
    tied_to_data=settings.TIED_TO_DATA,
)
