"""From releasing a control to the painted result, in Chromium. No value is visited twice in a row."""

import itertools
import os

from benchmarks.common import SAME_WORK, baseline_server, row, spread, table, times_faster
from lessons import catalogue
from tests.browser import driver

# Notes each release, and the frame after each change to a picture or the key number.
WATCH = """() => {
  window.clock = { released: 0, painted: 0 };
  const paint = () => requestAnimationFrame(() => { clock.painted = performance.now(); });
  const watched = node => (node.closest ? node : node.parentElement)?.closest('.stVegaLiteChart, .stImage, .stMetric');
  addEventListener('pointerup', () => { clock.released = performance.now(); }, true);
  document.addEventListener('load', paint, true);
  const attributeFilter = ['d', 'src', 'transform', 'href'];
  new MutationObserver(changes => changes.some(change => watched(change.target)) && paint())
    .observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter });
}"""
QUIET = """() => document.querySelector('[data-testid=stApp]').dataset.testScriptState === 'notRunning'
  && [...document.images].every(image => image.complete)
  && performance.now() - Math.max(clock.painted, clock.released) > (clock.painted > clock.released ? 200 : 800)"""
PLACES = (0.3, 0.62, 0.2, 0.5, 0.72, 0.38, 0.57, 0.25, 0.67, 0.44)  # along a slider's track
TURNS = 8  # changes of each control; the first is not counted


def watched(tab):
    tab.page.evaluate(WATCH)
    return tab


def elapsed(tab):
    """Milliseconds since the release, or None if nothing was redrawn."""
    tab.page.wait_for_function(QUIET, polling=100)
    return tab.page.evaluate("clock.painted > clock.released ? clock.painted - clock.released : null")


def grab(tab, key):
    """Press the slider's thumb. Returns a function that moves the pointer to a place along the track."""
    tab.widget(key).scroll_into_view_if_needed()
    track, thumb = tab.widget(key).bounding_box(), tab.thumb(key)
    y = thumb["y"] + thumb["height"] / 2
    tab.page.mouse.move(thumb["x"] + thumb["width"] / 2, y)
    tab.page.mouse.down()
    return lambda place: tab.page.mouse.move(track["x"] + place * track["width"], y)


def slide(tab, key, turn):
    grab(tab, key)(PLACES[turn % len(PLACES)] + 0.01 * (turn // len(PLACES)))
    tab.page.wait_for_timeout(120)
    tab.page.mouse.up()
    return elapsed(tab)


def pick(tab, key, turn):
    tab.page.mouse.move(0, 0)  # over a chart, the pointer raises a toolbar that may cover the control
    tab.page.wait_for_timeout(150)
    if tab.widget(key).locator(".stSelectbox").count():
        tab.widget(key).locator("input").click()
        options = tab.page.get_by_role("option", selected=False)
        options.first.wait_for()
    elif tab.widget(key).locator(".stCheckbox").count():
        options = tab.widget(key).locator("label")
    else:
        options = tab.widget(key).locator("button[aria-checked=false]")
    if not options.count():
        return None
    tab.page.wait_for_timeout(120)
    options.nth(turn % options.count()).click()
    return elapsed(tab)


def controls(tab):
    """How to change each slider, picker and switch on show, by its key."""
    holders = tab.page.locator(
        ":is(.st-key-side, .st-key-view) .stElementContainer:has(.stSelectbox, .stButtonGroup, .stCheckbox):visible"
    )
    keys = holders.evaluate_all(r"all => all.map(holder => holder.className.match(/st-key-(\S+)/)[1])")
    return dict.fromkeys(tab.sliders(), slide) | dict.fromkeys((key for key in keys if "__" in key), pick)


def unfolded(tab, until=None):
    """Open the folds among the controls, or only as many as it takes to show the control `until`."""
    for fold in tab.page.locator(".st-key-side summary").all():
        if not (until and tab.widget(until).count()):
            fold.click()
            tab.settle()
    return tab


def main():
    with (
        driver.server() as (ours, _),
        baseline_server() as (usual, _),
        baseline_server(tuned=True) as (tuned, _),
        driver.chromium() as browser,
    ):
        base, turns = watched(driver.Tab(browser, usual).open()), itertools.count()
        tuned_tab = watched(driver.Tab(browser, tuned).open())
        tab = watched(driver.Tab(browser, ours).open("svm", **SAME_WORK))
        contenders = {"baseline": (base, "baseline__C"), "baseline, our settings": (tuned_tab, "baseline__C")}
        contenders["SVM page"] = (tab, next(key for key in tab.sliders() if key.lower() == "svm__c"))
        times = {name: [] for name in contenders}
        for turn in range(22):
            for name, (where, key) in contenders.items():
                times[name] += filter(None, [slide(where, key, turn)])
        table("Slider release to paint, same work", "page", "ms, median / p95", "against the baseline")
        for name, taken in times.items():
            row(name, spread(taken[2:]), times_faster(times["baseline"][2:], taken[2:]))
        tuned_tab.close()

        reference = times["baseline"]
        table("Every control in Explore", "page", "control", "ms, median / p95", "against the baseline")
        for topic in os.environ.get("WORKEDML_TOPICS", ",".join(catalogue.TOPICS)).split(","):
            for key, move in controls(unfolded(tab.open(topic))).items():
                watched(unfolded(tab.open(topic), until=key))
                taken = [move(tab, key, turn) for turn in range(TURNS) if tab.widget(key).count()]
                reference.append(slide(base, "baseline__C", next(turns) % 30))
                if taken := list(filter(None, taken[1:])):
                    row(*key.split("__"), spread(taken), times_faster(list(filter(None, reference[-5:])), taken))
