"""PAC learning."""

from workedml.core import common
from workedml.core.inputs import Inputs
from workedml.core.topic import Topic
from workedml.data.examples import Needs
from workedml.topics.pac import settings
from workedml.topics.pac.code import code
from workedml.topics.pac.derivations import DERIVATIONS
from workedml.topics.pac.problems import KINDS
from workedml.topics.pac.result import result
from workedml.topics.pac.solution import solve


def _uses_table(inputs: Inputs) -> bool:
    return inputs[settings.PROBLEM] == "table" or (inputs[common.VIEW], inputs[common.PART]) == ("why", "elimination")


TOPIC = Topic(
    "pac",
    task="classify",
    presets=settings.PRESETS,
    settings=settings.ALL,
    conventions=(settings.CLASS,),
    result=result,
    solve=solve,
    code=code,
    derivations=DERIVATIONS,
    kinds=KINDS,
    final_answers=("monomial",),
    sources=settings.SOURCES,
    needs=Needs(numeric=True, two_classes=True),
    has_plane=lambda inputs: False,
    tied_to_data=(settings.ROW,),
    uses_table=_uses_table,
    for_a_table=lambda table: {settings.PROBLEM.name: "table"},
)
