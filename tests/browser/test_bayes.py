"""The Bayes pictures work the rule out in the browser. Hold them to the model."""

import re

import pytest

from workedml.models import bayes

RATES = [(0.0001, 0.99, 0.99), (0.2, 0.8, 0.65), (1, 0.9, 0.5)]


def link(rates):
    return dict(zip(("prevalence", "sensitivity", "specificity"), rates, strict=True))


def labels(tab):
    return tab.charts.first.locator(".mark-text.role-mark text").all_text_contents()


def numbers(tab, pattern):
    found = (re.fullmatch(rf"([\d,.]+){pattern}", label) for label in labels(tab))
    return [float(match[1].replace(",", "")) for match in found if match]


def ill_figures(tab):
    return tab.charts.first.locator(".mark-symbol path[fill='#e8890c']").count()


@pytest.mark.slow
@pytest.mark.parametrize("rates", RATES)
def test_the_flow_shows_the_models_numbers(tab, rates):
    tab.open("bayes", **link(rates))
    found = bayes.diagnostic_test(*rates)
    posteriors = [100 * found.posterior, 100 * found.negative.posteriors[0]]
    assert numbers(tab, "% are ill") == pytest.approx(posteriors, rel=5e-3)
    joints = zip(
        ("detected", "false alarms", "missed", "true negatives"),
        found.positive.joints + found.negative.joints,
        strict=True,
    )
    for name, share in joints:
        assert sum(numbers(tab, f" ?{name}")) == pytest.approx(1e6 * share, abs=0.5)
    assert ill_figures(tab) == sum(map(round, posteriors))
    assert tab.faults() == []


def test_repeated_tests_and_the_prior_curve_show_the_models_numbers(tab):
    history = bayes.after_results(*RATES[1], [True, False, True])
    expected = [20, *(100 * found.posteriors[0] for found in history)]
    tab.open("bayes", problem="repeated", results="+-+", **link(RATES[1]))
    assert numbers(tab, "%") == pytest.approx(expected, rel=5e-3)
    tab.open("bayes", example="prior", **link(RATES[1]))
    assert numbers(tab, "%") == pytest.approx(expected[1:2], rel=5e-3)


def test_the_flow_follows_each_slider_before_release(tab):
    tab.open("bayes")
    rates = link(RATES[0])
    for name in rates:
        slider, before = tab.widget(f"bayes__{name}"), tab.page.locator(".st-key-headline").inner_text()
        thumb = slider.locator("input[type=range]")
        box = thumb.bounding_box()
        x, y = box["x"], box["y"]  # the hidden input starts at the centre of the thumb
        tab.page.mouse.move(x, y)
        tab.page.mouse.down()
        tab.page.mouse.move(x + (100 if name == "prevalence" else -80), y, steps=4)
        tab.settle()
        dragged = float(thumb.get_attribute("aria-valuetext"))
        assert dragged != rates[name]
        rates[name] = dragged
        assert numbers(tab, "% are ill")[0] == pytest.approx(100 * bayes.diagnostic_test(**rates).posterior, rel=5e-3)
        assert tab.page.locator(".st-key-headline").inner_text() == before
        tab.page.mouse.up()
        tab.settle()
    assert tab.faults() == []


def test_pointing_lights_up_who_is_in_a_cell(tab):
    tab.open("bayes")
    lit = tab.charts.first.locator(".mark-symbol path[opacity='1']")
    for label, count in (("false alarms", 99), ("99 detected", 1), ("999,900 healthy", 199)):
        tab.charts.first.get_by_text(label).hover()
        tab.settle()
        assert lit.count() == count


def test_a_hidden_answer_is_not_in_the_picture(tab):
    tab.open("bayes", hide="yes")
    assert "0.98" not in tab.text + " ".join(labels(tab))
    assert ill_figures(tab) == 0
