import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook

from tests.seeds import SEEDS
from workedml import InputError
from workedml.data import limits, read_table
from workedml.data.examples import Needs, prepare
from workedml.data.reader import read
from workedml.data.roles import corrected

CLEAN = "größe,mass,kind\n39.1,3750,Adélie\n-0.5,13800,Gentoo\n40.25,3250,Adélie\n"
EXPECTED = {"größe": [39.1, -0.5, 40.25], "mass": [3750, 13800, 3250], "kind": ["Adélie", "Gentoo", "Adélie"]}
ROWS = [list(EXPECTED), *zip(*EXPECTED.values(), strict=True)]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def columns(table):
    return table.frame.to_dict("list")


def workbook(*sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


SAVINGS = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-le"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "decimal commas": EUROPEAN.encode(),
    "grouped thousands": EUROPEAN.replace("13800", "13.800").encode(),
    "quoted thousands": CLEAN.replace("13800", '"13,800"').encode(),
    "Excel's hint": f"sep=;\n{EUROPEAN}".encode(),
    "titles": f"Penguins, 2024\nby island,,\n\n{CLEAN}".encode(),
    "total and source": f"{CLEAN}Total,20800,\n\nSource: a survey\n".encode(),
    "empty rows and columns": CLEAN.replace("\n", ",,\n,,,,\n\n").encode(),
    "units under the header": CLEAN.replace("kind\n", "kind\nmm,g,\n").encode(),
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", "\u00a0\n").encode(),
    "Unicode minus": CLEAN.replace("-", "−").encode(),
    "separate accents": CLEAN.replace("é", "e\u0301", 1).encode(),
    "header twice": CLEAN.replace("40.25", "größe,mass,kind\n40.25").encode(),
    "spaces": CLEAN.replace(",", " ").encode(),
    "spaces and decimal commas": EUROPEAN.replace(";", " ").encode(),
    "Markdown": (
        "|" + CLEAN.replace(",", " | ").replace("\n", "|\n|").replace("|\n", "|\n|---|---|---|\n", 1)
    ).encode(),
    "code fence": f"```csv\n{CLEAN}```\n".encode(),
    "LaTeX": CLEAN.replace(",", " & ").replace("\n", " \\\\ \\hline\n").encode(),
    "xlsx": workbook(ROWS),
    "xlsx after a cover sheet": workbook([["Read me"]], [["Penguins"], [], *ROWS]),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_files_as_people_save_them_give_the_clean_table(saving):
    table = read_table(SAVINGS[saving])
    assert columns(table) == EXPECTED
    assert table.default_target == "kind" and table.uploaded


def test_paths_are_read_and_a_wrong_one_is_explained(tmp_path):
    (tmp_path / "t.csv").write_bytes(CLEAN.encode())
    assert columns(read_table(tmp_path / "t.csv")) == columns(read_table(str(tmp_path / "t.csv"))) == EXPECTED
    with pytest.raises(InputError, match="cannot be opened"):
        read_table(tmp_path / "none.csv")


def test_valid_utf8_is_never_taken_for_windows_text():
    assert columns(read_table("a\tx\nweak\t−2\nstrong\t1".encode()))["x"] == [-2, 1]


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [
        ('x,y\n"1,234",a\n"2,345",b', [1234, 2345], [1.234, 2.345]),
        ("x;y\n1.234;a\n2.345;b", [1.234, 2.345], [1234, 2345]),
        ("x\n1,234\n2,345", [1234, 2345], [1.234, 2.345]),
    ],
)
def test_an_ambiguous_number_is_asked_about(text, point, comma):
    with pytest.raises(InputError, match=r"1.234.*decimal mark"):
        read(text)
    assert columns(read(text, decimal="point"))["x"] == point
    assert columns(read(text, decimal="comma"))["x"] == comma


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"a,b\n", "no rows"),
        (b"a,b\n1,2\n3,4,5\n6,7", "Line 3 has 3 cells"),
        (b"a b c\n1 2 3\n4 5\n6 7 8", "Line 3 has 2 cells"),
        (b'a,b\n1,"x\n2,y\n3,z', "quotation mark on line 2"),
        (b"a;b\n1,5;x\n2.5;y", "mixes decimal marks"),
        (b'[{"a": 1, "b": 2}]', "not a CSV"),
        (b"\xd0\xcf\x11\xe0 and so on", "old or password-protected"),
        (workbook(ROWS)[:900], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_names_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_table(content)


def test_the_course_file_has_its_class_first_and_sixteen_categories():
    codes = np.random.default_rng(0).integers(1, 4, (40, 16))
    table = read_table("".join(f"{'AB'[i % 2]},{','.join(map(str, row))}\n" for i, row in enumerate(codes)).encode())
    examples = prepare(table, Needs())
    assert examples.y.tolist() == ["A", "B"] * 20
    assert examples.X.to_numpy().tolist() == codes.astype(str).tolist()
    assert prepare(table, Needs(numeric=True)).X.shape == (40, 48)


@pytest.mark.parametrize("text", ["2\n0\n1\n3\n", "2, 0, 1, 3", "2 0 1 3", "goals in a match\n2\n0\n1\n3"])
def test_a_single_column_or_line_of_counts(text):
    assert prepare(read(text), Needs(regression=True)).y.tolist() == [2, 0, 1, 3]


@pytest.mark.parametrize("text", ["x1 x2 y\n+ − +\n− + -\n+ + ?", "(1, -1) +\n(−1, 1) −\n(1, 1) ?"])
def test_a_homework_table_with_signs_and_a_row_to_predict(text):
    table = read(text)
    examples = prepare(table, Needs(numeric=True))
    assert examples.X.to_numpy().tolist() == [[1, -1], [-1, 1]] and examples.y.tolist() == [1, -1]
    assert examples.queries.to_numpy().tolist() == [[1, 1]] and not table.uploaded


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1,2,a\n3,4,b", 2),
        ("sunny,hot,no\nsunny,mild,yes\nrain,hot,no", 3),
        ("sky,air,play\nsunny,mild,yes\nrain,hot,no", 2),
        ("x,y\ny,n\nn,y\ny,y", 3),
        ("0,1,2\n5,6,1\n7,8,0", 2),
        ("?,2,a\n3,4,b\n5,6,a", 3),
        ("a,1,1,1,1,oops\nb,1,2,1,2,1\na,2,2,2,1,1", 3),
    ],
)
def test_the_header_is_told_from_data_and_can_be_overruled(text, rows):
    lines = len(text.splitlines())
    assert [len(read(text, header).cells) for header in (None, True, False)] == [rows, lines - 1, lines]


def test_repeated_and_missing_names_are_made_distinct():
    assert list(read("a,a,,a (2)\n1,2,3,4\n5,6,7,8").cells) == ["a", "a (3)", "column 3", "a (2)"]


def test_missing_markers_are_categories_in_text_and_gaps_in_numbers():
    frame = read("t,n,y\nNA,NA,a\nNone,None,b\n?,?,a\nx,1,b").frame
    assert frame["t"].tolist() == ["NA", "None", "?", "x"] and frame["n"].isna().tolist() == [True] * 3 + [False]


def test_amounts_are_numbers_and_bands_are_categories():
    table = read("price,band,y\n" + "".join(f'"${k},000.50",$5-$9,a\n' for k in range(1, 8)))
    assert table.frame.iloc[0].tolist() == [1000.5, "$5-$9", "a"] and "signs are dropped" in table.notes[0]


@pytest.mark.parametrize(
    ("first", "values", "ignored"),
    [
        ("id", "7 3 9", True),
        ("Day", "D1 D2 D3", True),
        ("", "0 1 2", True),
        ("x", "1 2 3", False),
        ("id", "1 1 2", False),
    ],
)
def test_identifiers_are_left_out_visibly(first, values, ignored):
    table = read(f"{first},a,b\n" + "".join(f"{value},0.5,k\n" for value in values.split()))
    assert bool(table.ignored) == any("Ignored" in note for note in table.notes) == ignored


def test_a_corrected_guess_loses_its_note():
    table = read("id,a,y\n7,1,p\n8,2,q\n9,2,q")
    assert len(corrected(table, target="a").notes) == 1 and corrected(table, ignored=()).notes == ()


def test_a_column_of_counts_is_recognised():
    table = read("a,b,count\nT,T,3\nT,F,0\nF,T,2")
    assert (table.counts, table.default_target) == ("count", "b")


def test_numbers_are_read_to_the_last_bit():
    numbers = np.random.default_rng(0).normal(size=500) * 10.0 ** np.arange(-50, 50).repeat(5)
    assert columns(read("x\n" + "\n".join(map(repr, numbers.tolist()))))["x"] == numbers.tolist()


def test_the_promised_size_is_read():
    assert read_table(b"a,b\n" + b"1,x\n2,y\n" * 50_000).cells.shape == (100_000, 2)
    assert read_table(pd.DataFrame(np.eye(3, 200)).add_prefix("c").to_csv(index=False).encode()).cells.shape == (3, 200)
    assert limits.MAX_MEGABYTES >= 20 and limits.MAX_CELLS >= 100_000 * 200


def test_limits_are_enforced():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr("xl/worksheets/sheet1.xml", bytes((limits.MAX_UNPACKED_MEGABYTES + 1) * 2**20))
    stray, file = Workbook(), io.BytesIO()
    stray.active["A1"], stray.active["XFD1048576"] = "a", 1
    stray.save(file)
    for content, cause in [
        (bytes(26 * 2**20), "25 MB"),
        (b"1,2\n" * (limits.MAX_ROWS + 1), "200,000 rows"),
        ((b"1," * 501 + b"\n") * 2, "500 columns"),
        (archive.getvalue(), "unpacks to more than"),
        (file.getvalue(), "500 columns"),
    ]:
        with pytest.raises(InputError, match=cause):
            read_table(content)


PIECES = [
    *'12,,;\t  \n\n\n"-+?.|&#()ab$%é−',
    "1,234",
    "0.5",
    "NA",
    "Total",
    "id",
    "count",
    "1e999",
    "\r",
    "\\\\",
    "a b",
]


def damaged(rng):
    content = bytearray(list(SAVINGS.values())[rng.integers(len(SAVINGS))])
    for _ in range(rng.integers(1, 4)):
        at = rng.integers(len(content))
        content[at : at + rng.integers(3)] = rng.choice(PIECES).encode()
    return bytes(content)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_bytes_give_a_usable_table_or_a_clear_error(seed):
    rng = np.random.default_rng(seed)
    jumbles = ["".join(rng.choice(PIECES, size)).encode() for size in (2, 5, 12, 40)]
    for content in (rng.bytes(3), rng.bytes(300), damaged(rng), damaged(rng), *jumbles):
        try:
            examples = prepare(read_table(content), Needs(numeric=True))
            assert np.isfinite(examples.X.to_numpy(dtype=float)).all(), content
        except InputError:
            pass


def test_a_line_far_down_may_be_wider_or_narrower_than_the_rest():
    rows = [f"{i / 4},a" for i in range(5_000)]
    table = read_table("\n".join(["x,y", *rows, "7,b,,", *rows, "8"]).encode())
    assert table.frame["x"].tolist() == [*np.arange(5_000) / 4, 7, *np.arange(5_000) / 4, 8]
    assert table.frame["y"].fillna("").tolist() == [*"a" * 5_000, "b", *"a" * 5_000, ""]


def test_a_sign_may_come_before_or_after_the_unit():
    amounts = {"−$1.5": -1.5, "$-2": -2, "$ +3": 3, "-$ 4,000.25": -4000.25, "5 $": 5, "$6e−1": 0.6}
    table = read_table("\n".join(["x\ty", *(f"{cell}\ta" for cell in amounts)]).encode())
    assert table.frame["x"].tolist() == list(amounts.values())
