import io
from dataclasses import replace

import pandas as pd
import pytest
from openpyxl import load_workbook

from tests.helpers import AWKWARD_NAMES
from workedml import InputError
from workedml.data import edits, read_table, writer
from workedml.data.reader import parse_csv

TABLE = replace(
    parse_csv("id,a,b,y,n\nk,1,u,p,4\nl,3,u,q,5"), target="y", counts="n", ignored=("id",), categorical=("a",)
)


def test_roles_follow_a_column_that_is_renamed_or_removed():
    table = edits.renamed(edits.renamed(edits.without_column(TABLE, "id"), "y", "kind"), "a", "code")
    assert (table.target, table.counts, table.ignored, table.categorical) == ("kind", "n", (), ("code",))


def test_a_new_column_never_becomes_the_target():
    table = edits.with_column(parse_csv("a,y\n1,p"), "b")
    assert (table.to_csv(), table.default_target) == ("a,b,y\n1,,p", "y")


@pytest.mark.parametrize(("name", "cause"), [(" ", "Type a name"), ("b", "already a column")])
def test_names_must_be_new(name, cause):
    with pytest.raises(InputError, match=cause):
        edits.with_column(TABLE, name)


def test_row_edits_leave_the_original_alone():
    before = TABLE.to_csv()
    table = edits.with_cells(edits.with_row(TABLE, {"a": "2", "y": "p"}), 1, {"a": "9"})
    assert edits.without_rows(table, [0]).to_csv() == "id,a,b,y,n\nl,9,u,q,5\n,2,u,p,1"
    assert TABLE.to_csv() == before


def test_xlsx_keeps_every_cell_as_typed_and_runs_none():
    typed = [*AWKWARD_NAMES, "+", "@a", "-1+2", "007", "nan", "http://example.com", "12345678901234567890"]
    cells = pd.DataFrame({"=A1": typed, "n": "-1.5"})
    content = writer.as_xlsx(cells)
    sheet = load_workbook(io.BytesIO(content)).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"]] == [(text, "s") for text in ["=A1", *typed]]
    assert sheet["B2"].value == -1.5
    assert read_table(content, header=True).cells.to_dict("list") == cells.to_dict("list")


@pytest.mark.parametrize(
    ("cell", "safe"),
    [
        *((cell, False) for cell in ("=1+1", " =1", "@a", "-1+2", "+a", "a;=1")),
        *((c, True) for c in ("+", "-1.5", "a=b")),
    ],
)
def test_csv_is_offered_only_without_formulas(cell, safe):
    assert (
        writer.is_safe_as_csv(pd.DataFrame({"a": [cell]})) == writer.is_safe_as_csv(pd.DataFrame({cell: [1]})) == safe
    )
