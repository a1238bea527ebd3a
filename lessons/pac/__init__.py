"""PAC learning."""

from data.examples import Needs
from lessons import common
from lessons.inputs import Inputs
from lessons.pac import settings
from lessons.pac.derivations import DERIVATIONS
from lessons.pac.elimination import fitted
from lessons.pac.problems import KINDS
from lessons.pac.solution import code, solve
from lessons.topic import Topic


def _uses_table(inputs: Inputs) -> bool:
    return inputs[settings.PROBLEM] == "table" or (inputs[common.VIEW], inputs[common.PART]) == ("why", "elimination")


TOPIC = Topic(
    "pac",
    presets=settings.PRESETS,
    settings=settings.ALL,
    conventions=(settings.CLASS,),
    solve=solve,
    code=code,
    derivations=DERIVATIONS,
    kinds=KINDS,
    sources=settings.SOURCES,
    needs=Needs(numeric=True, two_classes=True),
    predict=lambda inputs, rows: fitted(inputs)[1].predict(rows),
    has_plane=lambda inputs: False,
    tied_to_data=(settings.ROW,),
    uses_table=_uses_table,
    for_a_table={settings.PROBLEM.name: "table"},
)
