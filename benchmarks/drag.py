"""From a pointer move, with the button still down, to the painted picture."""

from benchmarks.common import baseline_server, row, spread, table, times_faster
from benchmarks.paint import grab, slide, watched
from lessons import catalogue
from tests.browser import driver

WATCH = """() => {
  window.drag = { times: [], blank: 0, moved: 0 };
  addEventListener('pointermove', () => { drag.moved = performance.now(); }, true);
  const charts = [...document.querySelectorAll('.stVegaLiteChart')];
  const observer = new MutationObserver(() => requestAnimationFrame(() => {
    if (drag.moved) drag.times.push(performance.now() - drag.moved);
    drag.moved = 0;
    drag.blank += charts.some(chart => !chart.querySelector('.role-mark > *'));
  }));
  charts.forEach(chart => observer.observe(chart, { subtree: true, childList: true, attributes: true }));
}"""
LIVE = "[...new Set([...document.querySelectorAll('.vega-bindings input')].map(input => input.name))]"


def main():
    with driver.server() as (ours, _), baseline_server() as (usual, _), driver.chromium() as browser:
        base, tab = watched(driver.Tab(browser, usual).open()), driver.Tab(browser, ours)
        table("During a drag", "page", "slider", "ms, median / p95", "against the baseline", "blank frames")
        turn = 0
        for name in catalogue.TOPICS:
            seen = set()
            for preset in catalogue.topic(name).presets:
                if preset.params.get("view", "explore") not in ("explore", "experiments"):
                    continue
                tab.open(name, example=preset.name)
                for key in sorted(set(tab.page.evaluate(LIVE)) & set(tab.sliders()) - seen):
                    seen.add(key)
                    tab.open(name, example=preset.name).page.evaluate(WATCH)
                    move = grab(tab, key)
                    for step in range(40):
                        move(0.1 + 0.04 * abs(step - 20))
                        tab.page.wait_for_timeout(60)
                    drag = tab.page.evaluate("drag")
                    tab.page.mouse.up()
                    tab.settle()
                    reference = list(filter(None, (slide(base, "baseline__C", (turn + i) % 30) for i in range(3))))
                    turn += 3
                    row(*key.split("__"), spread(drag["times"]), times_faster(reference, drag["times"]), drag["blank"])
