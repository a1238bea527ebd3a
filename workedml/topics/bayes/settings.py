"""The inputs of the Bayes rule page, and the presets that fill them."""

from workedml.core.settings import Choice, Names, Number, Sheet, Text, log_stops
from workedml.core.topic import Preset

_LOW = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85)
_ACCURACIES = (*_LOW, *(k / 100 for k in range(90, 100)), 0.995, 0.998, 0.999, 0.9995, 0.9998, 0.9999, 1.0)

PROBLEM = Choice(
    "problem",
    "Problem",
    "test",
    {"test": "One test", "repeated": "Repeated tests", "hypotheses": "Several hypotheses", "counts": "Table of counts"},
)
PREVALENCE = Number(
    "prevalence",
    "Prevalence",
    0.0001,
    0,
    1,
    0.0001,
    stops=(0.0, *log_stops(-5, 0, (1, 1.5, 2, 3, 5, 7))),
    help="The share of people who are ill: the prior. The slider is on a log scale.",
)
SENSITIVITY = Number(
    "sensitivity", "Sensitivity", 0.99, 0, 1, stops=_ACCURACIES, help="The share of the ill who test positive."
)
SPECIFICITY = Number(
    "specificity", "Specificity", 0.99, 0, 1, stops=_ACCURACIES, help="The share of the healthy who test negative."
)
TEST = (PREVALENCE, SENSITIVITY, SPECIFICITY)
RESULTS = Text("results", "Results, in order", "+ + +", help="+ for a positive test and - for a negative one.")
HYPOTHESES = Sheet(
    "hypotheses",
    "Priors and likelihoods",
    "machine,prior,faulty\nold,0.2,0.05\nmiddle,0.3,0.03\nnew,0.5,0.01",
    help="One row per hypothesis: its name, its prior, then the probability it gives to each thing that was "
    "observed. 1/3 and 5% are understood.",
)
COUNTS = Sheet(
    "counts",
    "Counts",
    "course,junior,senior\nenrolled,23,34\nnot enrolled,41,53",
    help="The first column names the rows. For a third variable, make the second column text too. "
    "Joint probabilities work in place of counts. A row or column named Total is checked and set aside.",
)
_COMBINING = "Values of one variable are joined by “or”, and different variables by “and”."
EVENT = Names("event", "Probability of", ("enrolled",), help=_COMBINING)
GIVEN = Names("given", "Given", ("senior",), help="Leave it empty for a joint or marginal probability. " + _COMBINING)
ALL = (PROBLEM, *TEST, RESULTS, HYPOTHESES, COUNTS, EVENT, GIVEN)

_ENROLMENT = {"problem": "counts", "event": "enrolled", "given": "senior"}
PRESETS = (
    Preset(
        "rare_disease",
        "A good test for a rare disease",
        {},
        (
            "Drag **Prevalence** up until half of those who test positive are ill. Compare it with 1 − specificity.",
            "Back at 0.0001, make **Sensitivity** perfect. Then try **Specificity**. Which one matters?",
            "Point at a stream or a bar to light up the people in it.",
        ),
    ),
    Preset("rarity", "Why is rarity good news?", {"view": "why", "part": "rarity"}),
    Preset("prior", "Posterior against prior", {"view": "experiments", "part": "prior"}),
    Preset(
        "repeated",
        "Taking the test again",
        {"problem": "repeated"},
        (
            "Type `+ + -`. With this test a negative result undoes exactly one positive.",
            "Shuffle the results. The path changes; does its end?",
        ),
    ),
    Preset(
        "machines",
        "Which machine made the faulty part?",
        {"problem": "hypotheses"},
        (
            "Give every machine the same likelihood. What has the evidence taught you?",
            "Add a column for a second faulty part from the same machine, and copy the likelihoods into it.",
        ),
    ),
    Preset(
        "doors",
        "Three doors: you pick 1, the host opens 3",
        {"problem": "hypotheses", "hypotheses": "prize at,prior,opens 3\ndoor 1,1/3,1/2\ndoor 2,1/3,1\ndoor 3,1/3,0"},
        (
            "Suppose that the host opens door 3 whenever it is empty: change 1/2 to 1. Does switching still help?",
            "Raise the prior of door 3. Can any prior survive a likelihood of 0?",
        ),
    ),
    Preset(
        "enrolment",
        "Probabilities from a table of counts",
        _ENROLMENT,
        (
            "Swap the two: ask for senior given enrolled. The orange cell stays, and the answer changes.",
            "Empty **Given**, and ask for enrolled and senior together.",
            "Ask for not enrolled given junior.",
        ),
    ),
    Preset("hat", "Why do these probabilities wear a hat?", _ENROLMENT | {"view": "why", "part": "hat"}),
    Preset("resample", "Estimates scatter less as n grows", _ENROLMENT | {"view": "experiments", "part": "resample"}),
    Preset(
        "penguins",
        "Palmer penguins by species and island",
        {
            "problem": "counts",
            "counts": "species,Biscoe,Dream,Torgersen\nAdelie,44,56,52\nChinstrap,0,68,0\nGentoo,124,0,0",
            "event": "Chinstrap",
            "given": "Dream",
        },
        (
            "Reverse the condition: ask for Dream given Chinstrap.",
            "Condition on Gentoo and Dream together. Why is there no answer?",
        ),
    ),
)
