"""The real data sets that ship with the app. CREDITS.md has the full credits."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pandas as pd

from workedml.data.table import Table


@dataclass(frozen=True)
class DataSet:
    title: str
    credit: str
    axes: tuple[str, ...]  # the columns that make the most telling picture
    label: str = ""  # the class column, if there is one
    response: str = ""  # the number to model, if there is one
    counts: str = ""


DATA_SETS = {
    "penguins": DataSet(
        "Palmer penguins",
        "Horst, Hill and Gorman 2020; CC0",
        ("bill length (mm)", "flipper length (mm)"),
        label="species",
        response="body mass (g)",
    ),
    "iris": DataSet(
        "Iris flowers",
        "Fisher 1936; UCI; CC BY 4.0",
        ("petal length (cm)", "petal width (cm)"),
        label="species",
    ),
    "cancer": DataSet(
        "Wisconsin breast cancer",
        "Wolberg and others 1993; UCI; CC BY 4.0",
        ("mean radius", "mean texture"),
        label="diagnosis",
    ),
    "votes": DataSet(
        "1984 voting records",
        "Schlimmer; UCI; CC BY 4.0",
        ("physician fee freeze", "synfuels cutback"),
        label="party",
    ),
    "cars": DataSet(
        "Auto MPG", "Quinlan 1993; UCI; CC BY 4.0", ("weight", "horsepower"), label="origin", response="mpg"
    ),
    "stack_loss": DataSet(
        "Stack loss", "Brownlee 1965; public domain", ("air flow", "water temperature"), response="stack loss"
    ),
    "horse_kicks": DataSet("Deaths by horse kick", "Bortkiewicz 1898", (), response="deaths", counts="corps-years"),
}


@cache
def load(name: str) -> Table:
    about = DATA_SETS[name]
    cells = pd.read_csv(Path(__file__).with_name(f"{name}.csv"))
    return Table(cells, target=about.label or about.response, counts=about.counts)
