"""For every topic, the key number, the steps, the predictions and the shown code tell of one result."""

import contextlib
import io
from dataclasses import replace

import numpy as np
import pytest

from tests.helpers import OWN_TABLES, TOPIC_NAMES, inputs_of, other_values
from workedml import InputError, catalogue
from workedml.core import common, switching
from workedml.core.derived import recording
from workedml.core.inputs import Inputs
from workedml.core.predictions import with_predictions
from workedml.core.settings import Choice, Flag
from workedml.data import edits, reader
from workedml.data.examples import labels
from workedml.data.table import Table

TOPICS = {name: catalogue.topic(name) for name in TOPIC_NAMES}


def pasted(inputs, text):
    table = reader.read(text)
    return Inputs(inputs.topic, switching.to_table(inputs, table), table)


def problems(name):
    """Every example; then each of the user's tables, also under each other choice that the page offers."""
    topic = TOPICS[name]
    yield from (inputs_of(name, example=preset.name) for preset in topic.presets)
    starts = [pasted(inputs_of(name), text) for text in OWN_TABLES] if topic.sources else [inputs_of(name)]
    for start in starts:
        for change in ({}, *({key: text} for key, text in other_values(topic, Choice | Flag))):
            with contextlib.suppress(InputError):
                assert start.changed(change).result
                yield start.changed(change)


def check_code(inputs, headline):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(inputs.topic.code(inputs), {})
    last_line = printed.getvalue().splitlines()[-1]
    assert float(last_line) == pytest.approx(headline.value, rel=1e-6, abs=1e-9, nan_ok=True), inputs.params


def check_predictions(inputs, predictor):
    """From the file alone, as its reader would."""
    table, target = inputs.table, predictor.judged.target
    file = Table(with_predictions(table, predictor))
    truth = f"{target} as changed" if f"{target} as changed" in file.cells else target
    said, right = file.cells[f"predicted {target}"], file.cells[truth].str.strip()
    counted = (said != "") & labels(table, target).notna()
    if f"{predictor.rows} row" in file.cells:
        counted &= file.cells[f"{predictor.rows} row"] == "yes"
    said, right = said[counted], right[counted]
    loss = (said.astype(float) - right.astype(float)) ** 2 if predictor.judged.needs.regression else said != right
    weights = file.frame[table.counts][counted] if table.counts else None
    assert np.average(loss, weights=weights) == pytest.approx(predictor.error, abs=1e-9), inputs.params


@pytest.mark.parametrize("name", TOPICS)
def test_code_steps_and_predictions_give_the_key_number(name):
    for inputs in problems(name):
        headline, predictor = inputs.result.headline, inputs.result.predictor
        check_code(inputs, headline)
        values = [step.value for step in inputs.topic.solve(inputs).steps if isinstance(step.value, int | float)]
        assert np.isnan(headline.value) or pytest.approx(headline.value, rel=1e-9) in values, inputs.params
        if predictor:
            check_predictions(inputs, predictor)


@pytest.mark.parametrize("name", TOPICS)
def test_those_checks_fail_on_an_altered_result(name):
    inputs = inputs_of(name)
    with pytest.raises(AssertionError):
        check_code(inputs, replace(inputs.result.headline, value=inputs.result.headline.value * 1.001 + 1e-6))
    if inputs.topic.task in ("classify", "regress"):
        inputs, predictor = next((i, p) for i in problems(name) if (p := i.result.predictor) and p.error != 0.5)
        classes = predictor.judged.classes
        reversed_labels = dict(zip(classes, classes[::-1], strict=True))

        def altered(rows):
            said = predictor.predict(rows)
            return said + 1 if predictor.judged.needs.regression else np.array([reversed_labels[c] for c in said])

        with pytest.raises(AssertionError):
            check_predictions(inputs, replace(predictor, predict=altered))


@pytest.mark.parametrize("name", TOPICS)
def test_the_result_is_made_once_and_never_looks_at_the_view(name):
    for preset in TOPICS[name].presets:
        inputs = inputs_of(name, example=preset.name)
        with recording() as reads:
            result = inputs.result
            inputs.topic.solve(inputs)
            inputs.topic.code(inputs)
        assert not {read for read, _ in reads} & {setting.name for setting in (*common.PLACE, *common.DISPLAY)}
        assert inputs.result is result


@pytest.mark.parametrize("name", [name for name, topic in TOPICS.items() if topic.sources])
def test_a_pasted_table_gives_one_result_whichever_example_was_open(name):
    def outcome(inputs):
        try:
            return inputs.result.headline.shown, inputs.topic.solve(inputs)
        except InputError as advice:
            return str(advice)

    for text in OWN_TABLES:
        first, *others = (outcome(pasted(inputs_of(name, example=p.name), text)) for p in TOPICS[name].presets)
        assert all(other == first for other in others)


@pytest.mark.parametrize("name", [name for name, topic in TOPICS.items() if topic.sources])
def test_an_examples_data_comes_back_as_it_was(name):
    for preset in TOPICS[name].presets:
        inputs = inputs_of(name, example=preset.name)
        if not inputs.topic.uses_table(inputs):  # the page then offers no data to pick
            continue
        away = replace(inputs, params=switching.to_source(inputs, TOPICS[name].sources[-1].name))
        back = replace(away, params=switching.to_source(away, inputs.source.name))
        assert back.result.headline.shown == inputs.result.headline.shown, preset.name


@pytest.mark.parametrize("name", [name for name, topic in TOPICS.items() if topic.sources])
def test_editing_a_copy_or_renaming_a_column_changes_no_answer(name):
    for preset in TOPICS[name].presets:
        inputs = inputs_of(name, example=preset.name)
        if not inputs.topic.uses_table(inputs):
            continue
        table, before = replace(inputs.table, target=inputs.target), inputs.result.headline.shown
        own = Inputs(inputs.topic, switching.to_copy(inputs), table)
        if inputs.source.sampled and own.result.predictor and own.result.predictor.rows == "test":
            before = own.result.headline.shown  # a copy has no fresh points to test on, so some of its own are held out
        assert own.result.headline.shown == before, preset.name
        for old in filter(None, (*inputs.axes, *inputs.columns[-1:], inputs.target)):
            renamed = Inputs(inputs.topic, switching.to_renamed(own, old, "new"), edits.renamed(table, old, "new"))
            assert renamed.result.headline.shown == before, (preset.name, old)


@pytest.mark.parametrize("name", TOPICS)
def test_whatever_changes_an_answer_is_said_to_be_in_force(name):
    def outcome(inputs):
        with recording() as reads:
            answers = [step.value for step in inputs.topic.solve(inputs).steps], inputs.result.headline.shown
        return answers, inputs.in_force(reads)

    topic, start = TOPICS[name], inputs_of(name, example="own")
    usual, in_force = outcome(start)
    assert in_force == {}
    for key, text in other_values(topic, Choice | Flag):
        with contextlib.suppress(InputError):
            answers, in_force = outcome(start.changed({key: text}))
            assert answers == usual or topic.parameters[key].label in in_force, key
