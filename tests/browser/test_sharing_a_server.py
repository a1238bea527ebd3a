"""What a visitor's work and data cost a real server, and that both end when promised."""

import json
import sys
import time

import pytest

from tests.browser import driver
from tests.hosting import heavy
from workedml.ui.stored_tables import TOO_LARGE

ENDLESS = "compare?view=experiments&part=race&every=yes&largest=1000&learners=tree,rbf_svm,adaboost,perceptron"
PATIENCE = 25  # seconds: less than an experiment runs before it pauses by itself


class Host:
    def __init__(self, address, census):
        self.address = address
        self._census = census

    def __getitem__(self, name):
        return json.loads(self._census.read_text())[name]

    def comes_to(self, wanted):
        deadline = time.monotonic() + PATIENCE
        while (found := {name: self[name] for name in wanted}) != wanted and time.monotonic() < deadline:
            time.sleep(0.1)
        assert found == wanted


@pytest.fixture(scope="module")
def host(browser, tmp_path_factory):
    census = tmp_path_factory.mktemp("host") / "census.json"
    command = [sys.executable, "-m", "tests.hosting.watched", "run", "app.py"]
    env = {"CENSUS": str(census), "WORKEDML_MEMORY_MB": "60"}
    with driver.server(command, flags=["--server.disconnectedSessionTTL=1"], env=env) as (address, _):
        yield Host(address, census)


def csv_of(rows, columns):
    return heavy.numbers(rows, columns).to_csv(index=False).encode()


@pytest.mark.slow
def test_an_upload_never_reaches_the_disk_and_goes_with_its_visitor(host, new_tab):
    """The first visitor, who is the hardest to be rid of."""
    tab, content = new_tab(address=host.address).open("trees"), csv_of(60_000, 3)
    assert len(content) > 2**20
    written = host["written"]
    tab.offer(content)
    host.comes_to({"upload bytes": len(content)})
    tab.accept()
    host.comes_to({"upload bytes": 0, "tables": 1, "sessions": 1, "written": written})
    tab.close()
    host.comes_to({"tables": 0, "sessions": 0})


@pytest.mark.slow
def test_an_upload_that_is_dismissed_or_has_no_room_is_let_go(host, new_tab):
    tab = new_tab(address=host.address).open("trees")
    tab.click("Use your data")
    file = {"name": "large.csv", "mimeType": "text/csv", "buffer": csv_of(50_000, 20)}
    tab.page.locator("input[type=file]").set_input_files(file)
    tab.page.get_by_text("this server allows 15 MB for one").wait_for()
    host.comes_to({"upload bytes": 0})
    tab.page.keyboard.press("Escape")
    tab.settle().offer(csv_of(3_000, 170))
    assert TOO_LARGE in tab.page.get_by_role("dialog").inner_text()
    tab.page.keyboard.press("Escape")
    host.comes_to({"upload bytes": 0})
    assert tab.settle().faults() == []


@pytest.mark.slow
def test_a_long_experiment_lets_another_finish_obeys_stop_and_ends_with_its_tab(host, new_tab):
    tab = new_tab(address=host.address)
    tab.page.set_default_timeout(1000 * PATIENCE)
    tab.page.goto(f"{host.address}/{ENDLESS}")
    stop = tab.page.locator(".stMain").get_by_role("button", name="Stop")
    stop.click()
    go_on = tab.page.get_by_role("button", name="Go on to 20 repeats")
    go_on.wait_for()
    host.comes_to({"runs": 0})
    go_on.click()
    stop.wait_for()
    other = new_tab(address=host.address).open("compare", view="experiments", part="race", repeats=5)
    assert "Mean of 5 repeats" in other.text and stop.is_visible()
    tab.close()
    host.comes_to({"runs": 0})
