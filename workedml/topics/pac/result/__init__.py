"""The result of the page's current problem."""

from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.topics.pac.result.bound import Bound, solved_bound
from workedml.topics.pac.result.capacity import Labellings, VcBound, labellings, vc_bound
from workedml.topics.pac.result.elimination import Eliminating, run
from workedml.topics.pac.settings import PROBLEM, ROW


@derived
def result(inputs: Inputs) -> Bound | Eliminating | Labellings | VcBound:
    if inputs[PROBLEM] == "shatter":
        return labellings(inputs)
    if inputs[PROBLEM] == "vc":
        return vc_bound(inputs)
    if inputs[PROBLEM] != "table":
        return solved_bound(inputs)
    whole_run = run(inputs)
    if inputs[ROW] < len(whole_run):
        return Eliminating(whole_run, inputs[ROW], None)
    return Eliminating(whole_run, len(whole_run), solved_bound(inputs))
