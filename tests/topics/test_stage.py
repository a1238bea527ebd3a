"""Every step says what it is about, and the stage can light that up."""

import pytest

from tests.helpers import TOPIC_NAMES, inputs_of
from workedml import catalogue, pictures, practice
from workedml.charts.lighting import names
from workedml.core.lighting import lit
from workedml.core.steps import Focus, Grid


def solutions(name):
    topic = catalogue.topic(name)
    for inputs in (inputs_of(name, example=preset.name) for preset in topic.presets):
        yield inputs, topic.solve(inputs)
    for problem in (practice.draw(kind.name, 0) for kind in topic.kinds):
        yield problem.inputs, topic.solve(problem.inputs)


@pytest.mark.parametrize("name", TOPIC_NAMES)
def test_every_step_has_a_picture_and_every_question_lights_something_up(name):
    for inputs, solution in solutions(name):
        for place, step in enumerate(solution.steps):
            where, figure = (inputs.params, step.sentence), pictures.step_figure(inputs, solution.steps[: place + 1])
            assert figure is not None, where
            assert set(step.focus.parts) <= names(figure, "part"), where
            in_table = any(lit(grid, step.focus) != grid for grid in solution.given)
            in_picture = figure.values["lit_row"] or figure.values["lit_part"]
            turned = step.focus.figure or step.focus.settings
            assert in_table or in_picture or turned or not step.question or step.value == 0, where


@pytest.mark.parametrize("name", TOPIC_NAMES)
def test_the_problems_picture_is_the_same_whatever_the_model_makes_of_it(name):
    """Shading and boundaries are a model's opinion, so they would give answers away."""
    for inputs, _ in solutions(name):
        figure = pictures.problem_figure(inputs)
        assert figure is None or not {"surface", "boundary"} & set(figure.data)


def test_rows_and_columns_light_up_where_they_cross():
    grid = Grid.of(["row", "`a`", "`b`"], [["1", "x", "y"], ["2", "z", "w"]])
    assert lit(grid, Focus(rows=(2,), columns=("b",))).rows == (
        ("1", "x", "y"),
        ("<mark>2</mark>", "z", "<mark>w</mark>"),
    )
    assert [row[1] for row in lit(grid, Focus(columns=("a",))).rows] == ["<mark>x</mark>", "<mark>z</mark>"]
    assert lit(grid, Focus()) == grid


def test_layers_that_share_their_data_fade_too():
    inputs = inputs_of("adaboost", example="given_mistakes")
    figure = pictures.step_figure(inputs, inputs.topic.solve(inputs).steps[:1])
    assert all("lit_row" in layer["mark"]["fillOpacity"]["expr"] for layer in figure.spec["layer"])


def test_a_long_table_brings_its_lit_rows_into_sight():
    shown = lit(Grid.of_examples(inputs_of("adaboost").examples()), Focus(rows=(99, 140)))
    assert [row[0] for row in shown.rows] == ["<mark>99</mark>", "<mark>140</mark>"] and shown.left_out == 148
