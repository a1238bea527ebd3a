"""Places from 0 to 1, rightwards and downwards, for diagrams that have no axes."""

import altair as alt


def across(field: str = "x") -> alt.X:
    return alt.X(f"{field}:Q", scale=alt.Scale(domain=[0, 1], nice=False), axis=None)


def down(field: str = "y") -> alt.Y:
    return alt.Y(f"{field}:Q", scale=alt.Scale(domain=[0, 1], nice=False, reverse=True), axis=None)
