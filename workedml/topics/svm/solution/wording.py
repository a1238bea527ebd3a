"""What the statements of all three problems say about the rows."""

from workedml.core import text
from workedml.data.examples import Examples
from workedml.topics.shared import linear


def about_the_data(examples: Examples, standardise: bool) -> list[str]:
    """How the table becomes the x and y of the formulas, where that needs saying."""
    sentences = [*map(text.message, examples.notes), linear.labelled(examples, "−1", "+1").strip()]
    if not examples.rows.index.is_unique:
        sentences.append("A row is repeated as often as its count says; the second copy of row 1 is called 1.2.")
    if standardise:
        sentences.append(
            "First standardise each feature: subtract its mean and divide by its standard deviation (divisor $n$)."
        )
    return [sentence for sentence in sentences if sentence]


def plus_bias(intercept: bool) -> str:
    return " + b" if intercept else ""
