import numpy as np
import pandas as pd
import pytest

from tests.data.test_number import MEANT
from workedml import InputError
from workedml.data.cells import as_numbers, read_cell
from workedml.data.examples import Needs, prepare
from workedml.data.reader import from_frame, parse_csv, read

TYPED = {"0.8%": 0.008, "1/3": 1 / 3, "2^10": 1024, "0,5": 0.5, "40K": 40_000, "½": 0.5}


def test_a_cell_means_what_a_box_does():
    assert as_numbers(pd.Series(list(MEANT))).tolist() == list(MEANT.values())


def test_the_quick_way_agrees_with_the_reader_of_numbers():
    def alone(cell):
        try:
            return read_cell(cell)
        except InputError:
            return np.nan

    rng = np.random.default_rng(0)
    cells = ["".join(rng.choice(list("00179.,-e^/%K²½"), rng.integers(1, 7))) for _ in range(4000)]
    np.testing.assert_array_equal(as_numbers(pd.Series(cells)), [alone(cell) for cell in cells])


@pytest.mark.parametrize("cell", TYPED)
def test_files_pasted_text_links_and_edits_agree(cell):
    text = f"a\ty\n{cell}\tp\n2\tq\n3\tq"
    link = parse_csv(f'a,y\n"{cell}",p\n2,q\n3,q')
    for table in (read(text), read(text.encode()), link, from_frame(link.cells)):
        assert table.frame["a"].tolist() == [TYPED[cell], 2, 3] and len(table.cells) == 3


@pytest.mark.parametrize(
    "cell",
    ["1/2/2020", "2020-01-02", "01/02", "3/2020", "2019/20", "1.2.2020", "12:30", "10-19", "A/5", "2x4", "<=50K"],
)
def test_dates_and_codes_stay_text(cell):
    assert read(f"a\ty\n{cell}\tp\n{cell}\tq", header=True).frame["a"].tolist() == [cell, cell]


@pytest.mark.parametrize("values", ["2 3 4 5more", "0 1 2 3+", "20K 50K >50K", "1/4 1/2 full"])
def test_bands_in_a_link_are_categories(values):
    table = parse_csv("a,y\n" + "".join(f"{value},{i % 2}\n" for i, value in enumerate(values.split())))
    assert prepare(table, Needs()).X["a"].tolist() == values.split()
