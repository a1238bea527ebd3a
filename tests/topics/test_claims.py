"""A sentence is a claim. Each one is checked on seeded random problems, for every topic."""

import importlib
import re
from collections import Counter

import numpy as np
import pytest

from tests.claims import sentences
from tests.helpers import TOPIC_NAMES, inputs_of, open_page, shown
from workedml import InputError
from workedml.export.document import to_markdown, worked


def said(topic, link):
    """The headline's sentence, and all the text. A case that names a view is opened on its page."""
    if "view" in link:
        return "", shown(open_page(topic, **link))
    inputs = inputs_of(topic, **link)
    try:
        headline = inputs.result.headline.sentence
        return headline, headline + "\n" + to_markdown(worked("", inputs.topic.solve(inputs), more_digits=True))
    except InputError as advice:
        return "", str(advice)


@pytest.mark.parametrize("topic", TOPIC_NAMES)
def test_every_claim_holds_and_the_headline_makes_no_other(topic):
    listed, met = importlib.import_module(f"tests.claims.{topic}"), Counter()
    for seed in range(getattr(listed, "CASES", 60)):
        drawn = listed.cases(np.random.default_rng(seed))
        link = {"example": "own"} | {name: str(value) for name, value in drawn.items()}
        headline, text = said(topic, link)
        for sentence in sentences(headline):
            assert any(re.search(claim.pattern, sentence) for claim in listed.CLAIMS), (sentence, link)
        inputs = inputs_of(topic, **link)
        for claim in listed.CLAIMS:
            for found in re.finditer(claim.pattern, text) if claim.check else ():
                assert claim.check(inputs, *found.groups()), (found[0], link)
                met[claim] += 1
    assert [claim.pattern for claim in listed.CLAIMS if claim.check and not met[claim]] == [], "never shown"
