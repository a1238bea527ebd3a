"""A user's table in links, in drawings and in the download of predictions."""

from dataclasses import replace

import pandas as pd
import pytest

from tests.helpers import AWKWARD_NAMES, inputs_of, predictions_of
from workedml import InputError
from workedml.core import links
from workedml.core.plane import Axis, plane
from workedml.core.sketch import Sketch
from workedml.data import Table
from workedml.data.reader import parse_csv

SMALL = "u,v,kind\n0,0,-\n2,8,-\n6,2,+\n8,6,+"


def with_table(table):
    return replace(inputs_of("adaboost", table=SMALL), own=table)


def sketch(inputs):
    picture = plane(inputs)
    return Sketch(inputs.table, inputs.target, picture.x, picture.y)


@pytest.mark.parametrize("cell", [*AWKWARD_NAMES, "", " a ", 'say "a", then', "a\nb", "a\rb", "NA", "1.0"])
def test_a_table_comes_back_from_its_link(cell):
    cells = pd.DataFrame(
        {"a,b": [cell, "", "1"], 'c"': ["x", "", cell], f"{cell}!": ["1", "", "2"], "n": ["1", "", ""]}
    )
    table = Table(cells, target='c"', counts="n", ignored=("a,b",), categorical=(f"{cell}!",))
    link, left_out = links.write(with_table(table))
    back = inputs_of("adaboost", **link).table
    assert left_out == "" and back.cells.to_dict("list") == cells.to_dict("list")
    assert (back.target, back.counts, back.ignored, back.categorical) == ('c"', "n", ("a,b",), table.categorical)


def test_uploads_stay_out_of_links_even_when_drawn_on_and_so_do_large_tables():
    drawn = sketch(with_table(replace(parse_csv(SMALL), uploaded=True))).add("+1", 1, 1).table
    for table, reason in ((drawn, "uploaded"), (parse_csv(SMALL + "\n1.25,2.5,+" * 900), "too large")):
        link, left_out = links.write(with_table(table))
        assert "table" not in link and reason in left_out


def test_strokes_are_spelt_like_the_table_and_leave_the_axes_still():
    inputs = inputs_of("adaboost", table=SMALL)
    drawn = sketch(inputs).add("−1", 1.23456, 4).add("?", 5, 5).move(3, 99, 6).remove(0).table
    assert drawn.to_csv() == "u,v,kind\n2,8,-\n6,2,+\n9.97,6,+\n1.23,4,-\n5,5,?"
    assert plane(with_table(drawn)).x == plane(inputs).x == Axis("u", -2, 10)
    assert plane(with_table(replace(parse_csv(SMALL + "\n50,0,+"), ranges=drawn.ranges))).x.high > 50


def test_points_snap_to_categories_and_signs():
    table = parse_csv("t,s,y\nu,+,a\nv,-,b")
    drawn = Sketch(table, "y", Axis("t", -0.5, 1.5, ("u", "v")), Axis("s", -1.5, 1.5)).add("a", 0.7, -0.2)
    assert drawn.table.cells.iloc[-1].tolist() == ["v", "-", "a"]


def test_the_second_class_cannot_be_erased():
    with pytest.raises(InputError, match="last point"):
        sketch(inputs_of("adaboost", table=SMALL)).remove(0).remove(0)


def test_predictions_cover_every_complete_row():
    cells = predictions_of(inputs_of("adaboost", table=SMALL + "\n7,7,?\nNA,1,+\n1,1,"))
    assert cells["predicted kind"].tolist() == ["-", "-", "+", "+", "+", "", "-"]
