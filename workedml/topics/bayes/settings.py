"""The inputs of the Bayes rule page, and the presets that fill them."""

from workedml.core.settings import Choice, Names, Number, Sheet, Text, log_stops
from workedml.core.topic import Preset

_LOW = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85)
_ACCURACIES = (*_LOW, *(k / 100 for k in range(90, 100)), 0.995, 0.998, 0.999, 0.9995, 0.9998, 0.9999, 1.0)

PROBLEM = Choice(
    "problem",
    "Problem",
    "test",
    {
        "test": "One test",
        "repeated": "Repeated tests",
        "hypotheses": "Several hypotheses",
        "counts": "Table of counts",
        "rows": "Raw rows",
        "odds": "Odds and probability",
    },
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
ROWS = Sheet(
    "rows",
    "Rows",
    "sky,wind,bus\nrain,strong,late\nsun,weak,on time\nrain,weak,late\nsun,strong,on time\nrain,weak,on time\n"
    "sun,weak,on time\nrain,strong,late\nsun,strong,late\nsun,weak,on time\nrain,strong,on time\n"
    "sun,weak,late\nsun,weak,on time",
    help="One row for each case, and one column for each variable. A column named count says how often a row occurs.",
)
ROW_EVENT = Names("rows_event", EVENT.label, ("bus = late",), help=EVENT.help)
ROW_GIVEN = Names("rows_given", GIVEN.label, ("sky = rain",), help=GIVEN.help)
STATED = Choice(
    "stated",
    "What is given",
    "probability",
    {"probability": "A probability", "for": "Odds in favour", "against": "Odds against"},
)
PROBABILITY = Number(
    "probability", "Probability", 0.2, 1e-12, 1 - 1e-12, stops=(0.001, *(k / 100 for k in range(1, 100)), 0.999)
)
ODDS = Text("odds", "Odds", "3 to 2", help="Such as 3 to 2, 3:2 or 1.5.")
RATIO = Number(
    "ratio",
    "Likelihood ratio of the evidence",
    1,
    1e-12,
    1e12,
    stops=log_stops(-3, 3, (1, 1.5, 2, 3, 5, 7)),
    help="How many times likelier the evidence is if the event happens than if not. At 1 there is no evidence.",
)
ALL = (
    *(PROBLEM, *TEST, RESULTS, HYPOTHESES, COUNTS, EVENT, GIVEN),
    *(ROWS, ROW_EVENT, ROW_GIVEN, STATED, PROBABILITY, ODDS, RATIO),
)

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
        words="Bayes' theorem, sensitivity and specificity, prevalence, false positive, base rate fallacy, "
        "positive predictive value, medical diagnosis",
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
        words="Bayes' theorem, two tests, sequential updating, conditionally independent",
    ),
    Preset(
        "machines",
        "Which machine made the faulty part?",
        {"problem": "hypotheses"},
        (
            "Give every machine the same likelihood. What has the evidence taught you?",
            "Add a column for a second faulty part from the same machine, and copy the likelihoods into it.",
        ),
        words="Bayes' theorem, law of total probability, prior, likelihood, posterior, MAP hypothesis",
    ),
    Preset(
        "doors",
        "Monty Hall: you pick door 1, the host opens 3",
        {"problem": "hypotheses", "hypotheses": "prize at,prior,opens 3\ndoor 1,1/3,1/2\ndoor 2,1/3,1\ndoor 3,1/3,0"},
        (
            "Suppose that the host opens door 3 whenever it is empty: change 1/2 to 1. Does switching still help?",
            "Raise the prior of door 3. Can any prior survive a likelihood of 0?",
        ),
        words="three doors, switching, Bayes' theorem",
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
        words="contingency table, joint, marginal and conditional probability",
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
    Preset(
        "rows",
        "Probabilities from raw rows",
        {"problem": "rows"},
        (
            "Add `wind = strong` to **Given**. How many rows is the estimate now based on?",
            "Empty **Given**. Is a late bus independent of the sky?",
        ),
        words="joint, marginal and conditional probability, relative frequency, data table",
    ),
    Preset(
        "odds",
        "From a probability to odds, and back after evidence",
        {"problem": "odds", "probability": "0.2", "ratio": "6"},
        (
            "Find the probability that this evidence turns into even odds.",
            "Change the probability. Does the distance across between the two points change?",
        ),
        words="odds form of Bayes' theorem, likelihood ratio, Bayes factor, log-odds, logit",
    ),
    Preset(
        "betting",
        "From odds to a probability",
        {"problem": "odds", "stated": "against", "odds": "5 to 2"},
        ("Read the same odds as in favour. What do the two probabilities add up to?",),
        words="odds against, odds in favour, betting",
    ),
)
