"""Maximum likelihood."""

from workedml.core import common
from workedml.core.topic import Topic
from workedml.data.examples import Needs
from workedml.topics.mle import settings, solution
from workedml.topics.mle.derivations import DERIVATIONS
from workedml.topics.mle.presets import PRESETS, SOURCES
from workedml.topics.mle.problems import KINDS

TOPIC = Topic(
    "mle",
    task="regress",
    presets=PRESETS,
    settings=settings.SETTINGS,
    conventions=(common.DIVISOR, common.BIAS, settings.SPREAD),
    solve=solution.solve,
    code=solution.code,
    derivations=DERIVATIONS,
    kinds=KINDS,
    sources=SOURCES,
    needs=Needs(numeric=True, text_target=True),
    examples=solution.examples,
    predict=solution.predict,
    tied_to_data=settings.TIED_TO_DATA,
)
