import pytest

from tests.helpers import open_page, shown, warnings


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception
    return shown(app)


def test_growing_step_by_step_turns_to_each_new_split():
    app = open_page("trees", example="thresholds", view="explore", splits="0")
    assert "Information gain at node 1 0.379" in press(app, "Next")
    assert "Information gain at node 3 0.459" in press(app, "Next") and "3 leaves" in shown(app)
    assert "2 leaves" in press(app, "Back")


def test_an_own_grouping_goes_into_the_link():
    app = open_page("trees", example="votes", branches="binary", splits="0", group="nay")
    assert "2 leaves" in press(app, "Use this split")
    assert app.query_params["mine"] in ("root,physician fee freeze,nay", ["root,physician fee freeze,nay"])


@pytest.mark.parametrize(
    ("link", "said"),
    [
        ({"example": "xor"}, "Where the best gain is 0 the tree still splits"),
        ({"table": "x,y\n1,a\n1,b\n2,a"}, "a leaf stays mixed"),
        ({"table": "x,y\n1,a\n1,b"}, "No split is possible"),
        ({"table": "c,y\np,a\nq,b\nq,b\nr,?", "query": ""}, "takes that node's commonest class. The tree says `b`"),
        ({"mine": "root,x1,99"}, "Of your own splits, 1 cannot be made"),
    ],
)
def test_degenerate_cases_are_explained(link, said):
    app = open_page("trees", **link)
    assert said in shown(app) and warnings(app) == []


@pytest.mark.parametrize(
    ("table", "said", "unsaid"),
    [("x,y\na,+\nb,-", "sorted order", "≤ branch"), ("x,y\n1,+\n2,-", "≤ branch", "sorted order")],
)
def test_the_statement_orders_only_the_kinds_of_branch_that_can_occur(table, said, unsaid):
    page = shown(open_page("trees", table=table, view="solution"))
    assert said in page
    assert unsaid not in page


def test_back_then_next_leaves_no_cap_on_a_later_tree():
    app = open_page("trees", example="thresholds", view="explore")
    press(app, "Back")
    assert "Greedy splits" not in press(app, "Next")
    app.selectbox("trees__node").set_value("1").run()
    app.selectbox("trees__column").set_value("orbit").run()
    assert "leaves and 0% training error" in press(app, "Use this split")


@pytest.mark.parametrize("table", ["x,y\n1,a\n3,b\n5,b", "x,y\n1,a\n3,b"])
def test_any_threshold_that_parts_the_rows_can_be_typed(table):
    app = open_page("trees", table=table)
    assert "`x ≤ 1` cuts" in shown(app.text_input("exact_trees__threshold").set_value("1").run())
