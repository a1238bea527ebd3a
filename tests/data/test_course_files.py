"""Files as courses hand them out: formats, roles, and what is asked."""

import io

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

from tests.data.test_reader import columns, workbook
from workedml import InputError
from workedml.data import read_table, writer
from workedml.data.examples import Needs, prepare
from workedml.data.reader import parse_csv, read, read_download
from workedml.data.roles import ROLES, confirmed, with_role

FLOWERS = pd.DataFrame({"u": np.arange(30) % 7 + 0.5, "v": np.arange(30) % 4 + 0.25, "kind": ["a", "b", "b"] * 10})
SHUFFLED = FLOWERS.sample(frac=1, random_state=0)
COUNTED = FLOWERS.set_axis(range(1, 31))


def roles(table):
    return " ".join(map(table.role, table.cells))


def asked(table):
    assert all(doubt.note in table.notes for doubt in table.doubts)
    return [doubt.about for doubt in table.doubts]


@pytest.mark.parametrize(
    "text",
    [
        COUNTED.to_csv(index_label="Tid"),
        COUNTED.to_csv(header=False),
        SHUFFLED.to_csv(),
        SHUFFLED.to_csv(index_label=False),
        COUNTED.to_csv(index_label=False, sep=" ", quoting=2),
        SHUFFLED.to_string(),
        FLOWERS.head(3).to_string(show_dimensions=True),
    ],
    ids=["named", "no header", "unnamed", "one short", "write.table", "printed", "printed with its size"],
)
def test_row_numbers_are_ignored_with_a_note(text):
    table = read(text)
    assert roles(table) == "ignored number number target" and any("Ignored" in note for note in table.notes)


@pytest.mark.parametrize(
    ("text", "expected", "questions"),
    [
        ("y x/2.1 1/3.9 2/6.2 3", "target number", []),
        ("x,y,kind/1,2,a/2,1,b/3,3,a", "number number target", []),
        ("x,y,z/1,2.5,7.5/2,1.5,3.5/3,3.5,1.5", "number number target", ["target"]),
        ("left,y,n,y/right,n,n,?/left,y,y,n/right,n,y,y", "target category category category", ["target"]),
        ("1,.5,.1,.7/2,.4,.2,.9/1,.3,.8,.6/2,.2,.6,.1", "target number number number", ["target"]),
        ("u,kind,name/1.5,a,Al/2.5,b,Bo/0.5,a,Cy", "number target ignored", []),
        ("age,genres,y/20,Action;Comedy,a/30,Drama;War,b", "number category target", []),
        ("doors,y/2,a/3,b/4,a/5more,b", "category target", []),
        ("ticket,u,y/A 217,1,a/1138,2,b/PC 175,3,a/3734,3,b/3308,1,b", "ignored number target", ["column"]),
        ("a,y/1,p/2o,q/3,q", "number target", ["column"]),
        ("income,y/40K,a/55K,b/62K,a", "number target", []),
        ("u,v,sold/1.5,2.5,yes/2.5,0.5,yes/0.5,1.5,yes", "number number target", ["target"]),
        (",inside,,/day,u,v,y/a,1.5,2,3/a,2.5,4,1/b,0.5,6,2", "category number number target", []),
        ("a,y,new/1,p,/2,q,", "number target category", []),
        ("red,big,yes/blue,small,no/green,tiny,no/grey,huge,yes", "category category target", ["header"]),
    ],
)
def test_roles_are_guessed_and_doubts_are_asked(text, expected, questions):
    table = read(text.replace("/", "\n"))
    assert (roles(table), asked(table)) == (expected, questions)
    assert asked(confirmed(table)) == []


def test_names_that_recur_are_ignored_too():
    assert read("surname,u,y\n" + "".join(f"n{i % 150},{i % 7},{i % 2}\n" for i in range(600))).ignored == ("surname",)


def test_any_role_can_be_given_to_any_column_and_settles_its_doubt():
    table = read("1,5,1,7.5\n2,4,2o,9.5\n1,3,8,6.5\n2,2,6,1.5")
    assert asked(table) == ["target", "column"]
    for name in table.cells:
        for role in ROLES:
            changed = with_role(table, name, role)
            assert changed.role(name) == role and name not in [doubt.column for doubt in changed.doubts]
    chosen = confirmed(with_role(table, "x3", "target"))
    assert list(table.cells) == ["x1", "x2", "x3", "y"]
    assert list(chosen.cells) == ["x1", "x2", "y", "x3"] and chosen.target == "y"


def test_a_caller_names_the_target_and_the_ignored_columns():
    content = b"id,mpg,weight,year\n1,18.5,3504,70\n2,15.5,3693,71\n3,31.5,1773,72"
    assert asked(read_table(content)) == ["target"]
    table = read_table(content, target="mpg", ignored=["year"])
    assert (table.target, table.ignored, table.notes) == ("mpg", ("year",), ())
    assert read_table(content, ignored=["year", "id"]).target == "weight"
    with pytest.raises(InputError, match="no column “mgp”"):
        read_table(content, target="mgp")


def test_a_row_that_was_left_out_can_be_put_back():
    rows = "size,u,y\nlow,1,2\nhigh,2,3\nlow,3,5\n"
    assert len(read(rows + "average,4,?").cells) == 4
    assert read(rows + "average,4,7").left_out == {5: "average, 4, 7"}
    table = read(rows + "size,u,y\naverage,4,7", keep=[5, 6])
    assert table.cells["size"].tolist()[3:] == ["size", "average"] and not table.left_out


def test_numbers_apart_by_spaces_before_a_tab_and_a_quoted_name():
    table = read('18.0   8   307.0\t"chevrolet malibu"\n15.0   8   ?\t"buick skylark 320"')
    assert table.cells.to_numpy().tolist()[1] == ["15.0", "8", "?", "buick skylark 320"]
    assert read("1 234\ta\n2 500\tb").frame["x1"].tolist() == [1234, 2500]


def test_arff_is_read_with_its_types():
    table = read(
        "% Weather\n\n@RELATION w\n@attribute 'the sky' {sunny, 'très gris'}\n@attribute\tdoors {2,4}\n"
        "@attribute heat real\n@attribute play {yes,no}\n@data\nsunny,2,85,no\n% aside\n'très gris', 4, ?, yes\n"
    )
    assert table.to_csv() == "the sky,doors,heat,play\nsunny,2,85,no\ntrès gris,4,?,yes"
    assert roles(table) == "category category number target"
    with pytest.raises(InputError, match="ARFF file cannot be read at line 4"):
        read("@relation r\n@attribute a {u,v}\n@data\nw\n")


def test_orange_header_rows_give_the_roles():
    table = read("kind\tlegs\tmass\twho\nd\td\tc\tstring\nclass\t\t\tmeta\ncat\t4\t3.5\tTom\nhen\t2\t1.5\tAda")
    assert roles(table) == "target category number ignored" and len(table.cells) == 2


def test_libsvm_is_refused_by_name():
    with pytest.raises(InputError, match="libsvm"):
        read("+1 1:0.7 2:1 4:-0.3\n-1 1:0.5 3:0.33\n")


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "wysokość,płeć\n170,mężczyzna\n160,żółty"),
        ("cp1251", "рост,пол\n170,мужской\n160,женский"),
        ("gb18030", "色泽,好瓜\n青绿,是\n乌黑,否"),
        ("cp932", "身長,性別\n170,おとこ\n160,おんな"),
    ],
)
def test_windows_files_of_other_languages(encoding, text):
    assert read_table(text.encode(encoding), header=True).to_csv() == text


def test_an_encoding_can_be_picked_and_a_late_accent_is_found():
    assert list(read_table("ağırlık,y\n1,a".encode("cp1254"), encoding="cp1254").cells) == ["ağırlık", "y"]
    assert read_table(b"a,b\n" + b"1,some tea\n" * 20_000 + "2,un café".encode("cp1252")).cells.iat[-1, 1] == "un café"


@pytest.mark.parametrize("decimal", [None, "comma"])
def test_a_typed_cell_is_never_respelt(decimal):
    content = workbook([["x", "y"], [1.125, "a"], [2.375, "b"], ["3,5", "a"], [0.5, "b"]])
    assert columns(read_table(content, decimal=decimal))["x"] == [1.125, 2.375, 3.5, 0.5]


def sheet_with(change):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["x", "y"])
        sheet.write_column(1, 0, [1, 2, 3])
        change(sheet)
    return file.getvalue()


def test_formulas_need_their_saved_results():
    for content in (workbook([["x", "y"], [1, "=A2*2"]]), sheet_with(lambda s: s.write_formula("B2", "=A2*2"))):
        with pytest.raises(InputError, match="formulas"):
            read_table(content)
    assert columns(read_table(sheet_with(lambda s: s.write_formula("B2", "=A2*2", None, 2))))["y"][0] == 2


def test_merged_cells_fill_their_rows_and_hidden_rows_are_said():
    def change(sheet):
        sheet.merge_range("B2:B3", "a")
        sheet.write("B4", "b")
        sheet.set_row(3, options={"hidden": True})

    table = read_table(sheet_with(change))
    assert prepare(table, Needs()).y.tolist() == ["a", "a", "b"]
    assert "hidden rows" in table.notes[0] and "B2:B3" in table.notes[1]


@pytest.mark.parametrize("write", [writer.as_xlsx, writer.as_csv])
def test_a_download_is_read_back_cell_for_cell(write, tmp_path):
    table = parse_csv('size,u,gap,y\nlow,$5,,1\n,,,\nsize,u,gap,y\nlow,"1,5",,2\nTotal,12%,,3')
    (tmp_path / "table").write_bytes(write(table.cells))
    assert read_download(tmp_path / "table").to_csv() == table.to_csv()
