"""The one result of the page: the SVM, the user's line, or the descent from it."""

from workedml.core.derived import derived
from workedml.core.inputs import Inputs
from workedml.models.svm import NotSeparable
from workedml.topics.svm.result.line import Descending, OwnLine, descent, own_line
from workedml.topics.svm.result.street import NoStreet, Street, fitted, options
from workedml.topics.svm.settings import TASK


@derived
def result(inputs: Inputs) -> Street | NoStreet | OwnLine | Descending:
    if inputs[TASK] == "line":
        return own_line(inputs)
    if inputs[TASK] == "descent":
        return descent(inputs)
    try:
        return fitted(inputs)
    except NotSeparable as reason:
        return NoStreet(inputs.examples(), options(inputs), str(reason))
