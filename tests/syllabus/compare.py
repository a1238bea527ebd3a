from tests.helpers import Row

ROWS = {
    "L2": Row(
        "votes", ("The curves cross by", "logistic regression overtakes", "16 three-valued"), {"learners": "logistic"}
    ),
    "L3": Row(
        "undertrained",
        ("No other curve is ever below that of naive Bayes", "under-training"),
        {"step_size": "0.003"},
    ),
    "L4": Row("limits", ("independent given the class", "Bayes error")),
    "L4 rates": Row("limits", (r"order $\log d$", "order $d$"), params={"part": "rates"}),
    "L4 experiment": Row("dependence", ("The curves cross by",), {"correlation": "0"}),
    "L4 Gaussian": Row("gaussian", ("must also be shared across the classes", "they disagree on a share")),
}
