"""Every page, in menu order. A topic has the same name here and in pages/, workedml/topics/ and models/."""

from dataclasses import dataclass
from importlib import import_module
from typing import cast

from workedml.core.topic import Topic
from workedml.errors import InputError, suggestion


@dataclass(frozen=True)
class Entry:
    title: str
    question: str


TOPICS = {
    "bayes": Entry("Bayes rule", "How much should evidence change what you believe?"),
    "mle": Entry("Maximum likelihood", "Which parameters make the data most probable?"),
    "naive_bayes": Entry("Naive Bayes", "How does evidence add up, one feature at a time?"),
    "discriminant": Entry("Discriminant analysis", "What boundary do Gaussian classes give?"),
    "logistic": Entry("Logistic regression", "Can we fit the posterior directly?"),
    "trees": Entry("Decision trees", "Which question about a row should come first?"),
    "svm": Entry("SVM and hinge loss", "Which boundary leaves the most room?"),
    "adaboost": Entry("AdaBoost", "How do weak rules add up to a strong one?"),
    "perceptron": Entry("Perceptron", "Can a line be learned one mistake at a time?"),
    "pac": Entry("PAC learning", "How many examples are enough?"),
    "compare": Entry("Compare", "Which learner wins, and with how much data?"),
}
TOOLS = {
    "practice": Entry("Practice", "Work a fresh problem, and find your first wrong step."),
    "exams": Entry("Exams", "Make several forms of one exam, each with its key."),
    "course": Entry("Course", "Pick your topics and conventions once, and hand out one link."),
}
PAGES = TOPICS | TOOLS


def topic(name: str) -> Topic:
    """Imported on demand, so that opening one page does not load them all."""
    if name not in TOPICS:
        raise InputError(
            f"There is no topic “{name[:40]}”.{suggestion(name, TOPICS)} The topics are {', '.join(TOPICS)}."
        )
    return cast(Topic, import_module(f"workedml.topics.{name}").TOPIC)
