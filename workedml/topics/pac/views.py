"""PAC learning: elimination row by row, the bound, and how often the learner really fails."""

import numpy as np
import streamlit as st

from workedml.charts.curves import Curve, curves
from workedml.core import common, text
from workedml.models import pac
from workedml.topics.pac import bound, elimination
from workedml.topics.pac.charts import elimination as bit_table
from workedml.topics.pac.charts.trials import trials
from workedml.topics.pac.settings import ATTRIBUTES, DELTA, EPSILON, EXAMPLES, NEEDED, ONES, PROBLEM, ROW, SIZE, UNKNOWN
from workedml.ui.page import Page
from workedml.ui.topic_page import Experiment, Views

CURVE_TRIALS = 4_000


def controls(page: Page) -> None:
    if (page[common.VIEW], page[common.PART]) == ("why", "elimination"):
        return  # it reads only the table
    problem, unknown = page.choice(PROBLEM), page.choice(UNKNOWN)
    if problem != "table":
        view = page[common.VIEW]
        has_learner = view == "experiments" or (view, page[common.PART]) == ("why", "counting")
        if problem == "monomials" or has_learner:
            page.slider(ATTRIBUTES)
        else:
            page.slider(SIZE)
        if unknown != "examples":
            page.slider(EXAMPLES)
    if unknown != "error":
        page.slider(EPSILON)
    if unknown != "confidence":
        page.slider(DELTA)


def explore(page: Page) -> None:
    if page[PROBLEM] == "table":
        return row_by_row(page)
    found = bound.bound(page.inputs)
    page.headline(*found.headline, found.promise)
    return runs(page) if page[PROBLEM] == "monomials" else bound_curve(page)


def row_by_row(page: Page) -> None:
    _, model = elimination.fitted(page.inputs)
    m, found = len(model.bits), bound.bound(page.inputs)
    read = min(page[ROW], m)
    sentence = elimination.verdict(model) if read == m else elimination.read_row(model, read)
    if read == m and not len(model.wrong):
        sentence += f" {found.promise}"
    hypothesis = elimination.spell(model, model.after(read), most=3)
    page.headline(f"The monomial after {text.plural(read, 'row')}", text.name(hypothesis), sentence)
    bits(page)


def bits(page: Page) -> None:
    _, model = elimination.fitted(page.inputs)
    m, n = model.bits.shape
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        read = page.slider(ROW, high=m)
        if page[common.VIEW] == "explore":
            page.stepper(ROW, 0, m)
    rows, columns = min(m, bit_table.MOST_ROWS), min(n, bit_table.MOST_COLUMNS)
    page.draw(
        bit_table.bit_table(model, read, page[common.HIDE]),
        "The literals are on top. An outlined bit strikes one out."
        + (f" Shown: {rows} of {m:,} rows and {columns} of {n} attributes." if (rows, columns) != (m, n) else ""),
    )


def runs(page: Page) -> None:
    found = bound.of_monomials(page.inputs)
    world, secret = bound.world(page.inputs, found), page[common.HIDE] and found.unknown == "examples"
    failed = {
        f"{name} examples" if secret else f"{name} = {text.plural(size, 'example')}": bound.failed_runs(
            page.inputs, found, size
        )
        for name, size in bound.around(found).items()
    }
    allowed = 1 if page[common.HIDE] and found.unknown == "confidence" else found.delta
    page.draw(
        trials(failed, allowed, promised_from=1),
        "Each dot is one run: a monomial learned from fresh examples. Orange squares failed, with error above ε. "
        f"The bound allows failures up to the line, δ. Here the target needs {world.needed} of "
        f"{text.plural(world.attributes, 'bit')}, and each is 1 with probability {world.ones:g}.",
    )


def bound_curve(page: Page) -> None:
    found = bound.bound(page.inputs)
    sizes, values = bound.curve(found)
    symbol, title, at = (
        ("δ", "chance of failure", found.delta) if found.unknown == "confidence" else ("ε", "error", found.epsilon)
    )
    shown = not page[common.HIDE]
    figure = curves(
        [Curve("bound", sizes, values)],
        "examples m",
        f"bound on the {title}, {symbol}",
        "The bound against the number of examples.",
        levels={"above 1: no promise": 1} | ({f"{symbol} = {text.short(at, 3)}": at} if shown and at < 0.9 else {}),
        cursor=(EXAMPLES.name, found.examples) if shown else None,
        y_range=(0, max(1.2, min(1.5 * at, 10))),
        height=400,
    )
    page.draw(figure)


def counting(page: Page) -> None:
    found = bound.of_monomials(page.inputs)
    n = np.arange(1, min(max(2 * (found.attributes or 0), 10), pac.MOST_ATTRIBUTES) + 1)
    epsilon, delta = page[EPSILON], page[DELTA]
    lines = [
        Curve(name, n, [pac.sample_size(pac.count_monomials(k, negations), epsilon, delta) for k in n.tolist()])
        for name, negations in (("2ⁿ", False), ("3ⁿ", True))
    ]
    figure = curves(lines, "attributes n", "examples that are enough", "Examples needed against attributes.")
    page.draw(figure, f"For ε = {epsilon:g} and δ = {delta:g}.")


def world_controls(page: Page) -> None:
    if fold := page.fold("The simulated world", "world"):
        with fold:
            page.slider(ONES)
            page.slider(NEEDED, high=min(NEEDED.high, bound.of_monomials(page.inputs).attributes or 0))
            page.box(common.SEED)


def trials_experiment(page: Page) -> None:
    world_controls(page)
    found = bound.of_monomials(page.inputs)
    page.headline(
        "Runs that failed with m examples",
        f"{bound.failed_runs(page.inputs, found, found.examples):,} of {bound.TRIALS:,}",
        f"{found.promise} The bound must hold for every distribution, so for this one it has room to spare.",
    )
    runs(page)


def slack_experiment(page: Page) -> None:
    world_controls(page)
    found = bound.of_monomials(page.inputs)
    sizes, epsilon = bound.sample_sizes(found, 50), min(found.epsilon, 1)
    seen = [bound.failed_runs(page.inputs, found, m, CURVE_TRIALS) / CURVE_TRIALS for m in sizes]
    promised = [min(pac.failure_bound(found.hypotheses, m, epsilon), 1) for m in sizes]
    if not found.vacuous:
        enough = next((m for m, rate in zip(sizes, seen, strict=True) if rate <= found.delta), None)
        page.headline(
            "Examples that were enough here",
            f"about {enough:,}" if enough else f"over {sizes[-1]:,}",
            f"That is the first size tried at which the share of failed runs is at most δ. The bound asks for "
            f"{found.examples:,}, since it must hold for every distribution.",
        )
    page.draw(
        curves(
            [Curve("bound", sizes, promised), Curve("simulated", sizes, seen)],
            "examples m",
            "chance of a true error above ε",
            "The bound on the chance of failure and the simulated rate, against the number of examples.",
            levels={"δ": found.delta} if found.delta < 1 else None,
            y_range=(0, 1.05),
            height=380,
        ),
        f"{CURVE_TRIALS:,} runs of elimination at each size. The bound adds up the chances of all hypotheses, as if "
        "each were only just bad and no two ever survived together.",
    )


VIEWS = Views(
    controls,
    explore,
    pictures={"bound": bound_curve, "counting": counting, "elimination": bits},
    experiments={
        "trials": Experiment("How often does the learner really fail?", trials_experiment),
        "slack": Experiment("How cautious is the bound?", slack_experiment),
    },
)
