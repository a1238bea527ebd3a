"""The practice page's link: a kind, a seed, that kind's conventions, and how the page shows them."""

from collections.abc import Mapping
from typing import Any

from workedml.core import common, links
from workedml.core.common import SEED
from workedml.core.inputs import Inputs
from workedml.core.settings import Choice, Flag, Setting
from workedml.errors import InputError
from workedml.practice import KINDS, draw
from workedml.practice.problems import Problem

FRESH_SEEDS = 100_000  # short enough to read out to a class
VIEW = Choice("view", "View", "problem", {"problem": "Problem", "progress": "Progress", "mock": "Mock exam"})
FINAL_ONLY = Flag("final", "Final answer only", False, help="The steps open if it is wrong.")
SHOWING: tuple[Setting[Any], ...] = (
    VIEW,
    FINAL_ONLY,
)  # these change no problem, and a link holds them only when they are set


def read(link: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """Every parameter, from `link` where that makes sense, and a message for each part that does not."""
    kind, problems = link.get("kind", next(iter(KINDS))), []
    if kind not in KINDS:
        problems.append(f"There is no kind of problem “{kind[:40]}”, so the page opens on the first kind.")
        kind = next(iter(KINDS))
    offered: tuple[Setting[Any], ...] = (SEED, *KINDS[kind].conventions)
    settings = {setting.name: setting for setting in offered}
    defaults = {name: setting.spell(setting.default) for name, setting in settings.items()}
    settings |= {setting.name: setting for setting in SHOWING}

    def checked(name: str, text: str) -> str:
        if name not in settings:
            raise InputError("This kind of problem has no such setting.")
        return settings[name].spell(settings[name].parse(text))

    params, skipped = links.accepted({name: text for name, text in link.items() if name != "kind"}, checked)
    unset = {setting.name: setting.spell(setting.default) for setting in SHOWING}
    params = {name: text for name, text in params.items() if unset.get(name) != text}
    return {"kind": kind, **defaults, **params}, problems + skipped


def new(kind: str, seed: int, conventions: Mapping[str, str]) -> dict[str, str]:
    """The link of a problem, in those of `conventions` that its kind has."""
    return read({**conventions, "kind": kind, SEED.name: str(seed)})[0]


def problem(params: Mapping[str, str]) -> Problem:
    return draw(params["kind"], int(params[SEED.name]), params)


def picture(inputs: Inputs) -> dict[str, str]:
    """The link that opens a topic's picture on a problem's numbers."""
    return links.write(inputs.changed({common.VIEW.name: "explore"}))[0]
