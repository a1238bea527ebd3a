"""Simulated students. Their arithmetic is their own: nothing here calls a model or a lesson.

A topic's file has `WORK`, which maps each kind of problem to a generator function of the problem's inputs.
`written = yield key, value` works out one question. The student then goes on from `written`, which may be a slip.
"""


def rows_of(inputs):
    """The labelled rows and the rows to predict, each as a list of lists of cell texts."""
    rows = inputs.table.cells.to_numpy().tolist()
    return [row for row in rows if row[-1] != "?"], [row for row in rows if row[-1] == "?"]
