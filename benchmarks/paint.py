"""From releasing a control to the painted result, in Chromium. No value is visited twice in a row."""

import itertools
import os
import time

from benchmarks import bare_browser
from benchmarks.common import SAME_WORK, baseline_server, row, spread, table, times_faster
from tests.browser import driver
from workedml import catalogue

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
KEYS = r"""selector => [...document.querySelectorAll(selector)].filter(control => control.checkVisibility())
  .map(control => control.closest('.stElementContainer').className.match(/st-key-(\S+__\S+)/)?.[1]).filter(Boolean)"""
PICKERS = ":is(.st-key-side, .st-key-view) :is(.stSelectbox, .stButtonGroup, .stCheckbox)"
PLACES = (0.3, 0.62, 0.2, 0.5, 0.72, 0.38, 0.57, 0.25, 0.67, 0.44)  # along a slider's track
TURNS = 8  # changes of each control; the first is not counted


def watched(tab):
    tab.run(WATCH)
    return tab


def elapsed(tab):
    """Milliseconds since the release, or None if nothing was redrawn."""
    time.sleep(0.3)
    tab.wait_for(QUIET)
    return tab.run("() => clock.painted > clock.released ? clock.painted - clock.released : null")


def grab(tab, key):
    """Press the slider's thumb. Returns a function that moves the pointer to a place along the track, or lets go."""
    middle, _, width = tab.centre(f".st-key-{key}")
    x, y, _ = tab.centre(f".st-key-{key} div:has(> * > input[type=range])")
    tab.mouse("Moved", x, y)
    tab.mouse("Pressed", x, y, held=True)
    return lambda place, action="Moved": tab.mouse(action, middle + (place - 0.5) * width, y, held=action == "Moved")


def slide(tab, key, turn):
    move, place = grab(tab, key), PLACES[turn % len(PLACES)] + 0.01 * (turn // len(PLACES))
    move(place)
    time.sleep(0.12)
    move(place, "Released")
    return elapsed(tab)


def pick(tab, key, turn):
    tab.mouse("Moved", 0, 0)  # over a chart, the pointer raises a toolbar that may cover the control
    time.sleep(0.15)
    options = f".st-key-{key} :is(button[aria-checked=false], .stCheckbox label)"
    if tab.count(f".st-key-{key} .stSelectbox"):
        tab.click(f".st-key-{key} input")
        tab.wait_for("() => document.querySelector('[role=option]')")
        time.sleep(0.12)
        options = "[role=option]:not([aria-selected=true])"
    if not tab.count(options):
        return None
    tab.click(options, turn % tab.count(options))
    return elapsed(tab)


def controls(tab):
    """How to change each slider, picker and switch on show, by its key."""
    return dict.fromkeys(tab.run(KEYS, ".stSlider"), slide) | dict.fromkeys(tab.run(KEYS, PICKERS), pick)


def unfolded(tab, until=None):
    """Open the folds among the controls, or only as many as it takes to show the control `until`."""
    for fold in range(tab.count(".st-key-side summary")):
        if not (until and tab.count(f".st-key-{until}")):
            tab.click(".st-key-side summary", fold)
            tab.settle()
    return tab


def same_work(base, tab):
    with baseline_server(tuned=True) as (address, _), bare_browser.tab(address) as tuned:
        contenders = {
            "baseline": (base, "baseline__C"),
            "baseline, our settings": (watched(tuned.open()), "baseline__C"),
            "SVM page": (watched(tab.open("svm", **SAME_WORK)), "svm__c"),
        }
        times = {name: [] for name in contenders}
        for turn in range(32):
            for name, (where, key) in contenders.items():
                times[name] += filter(None, [slide(where, key, turn)])
    table("Slider release to paint, same work", "page", "ms, median / p95", "against the baseline")
    for name, taken in times.items():
        row(name, spread(taken[2:]), times_faster(times["baseline"][2:], taken[2:]))
    return times["baseline"]


def every_control(base, tab, reference):
    table("Every control in Explore", "page", "control", "ms, median / p95", "against the baseline")
    turns = itertools.count()
    for topic in os.environ.get("WORKEDML_TOPICS", ",".join(catalogue.TOPICS)).split(","):
        for key, move in controls(unfolded(tab.open(topic))).items():
            watched(unfolded(tab.open(topic), until=key))
            taken = [move(tab, key, turn) for turn in range(TURNS) if tab.count(f".st-key-{key}")]
            reference += filter(None, [slide(base, "baseline__C", next(turns) % 30)])
            if taken := list(filter(None, taken[1:])):
                row(*key.split("__"), spread(taken), times_faster(reference[-5:], taken))
            else:
                row(*key.split("__"), "nothing is redrawn", "")


def main():
    with (
        driver.server() as (ours, _),
        baseline_server() as (usual, _),
        bare_browser.tab(usual) as base,
        bare_browser.tab(ours) as tab,
    ):
        every_control(base, tab, same_work(watched(base.open()), tab))
