"""The practice page's link: a kind, a seed and that kind's conventions."""

from collections.abc import Mapping
from typing import Any

from workedml.core import links
from workedml.core.common import SEED, VIEW
from workedml.core.inputs import Inputs
from workedml.core.settings import Setting
from workedml.errors import InputError
from workedml.practice import KINDS


def read(link: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """Every parameter, from `link` where that makes sense, and a message for each part that does not."""
    kind, problems = link.get("kind", next(iter(KINDS))), []
    if kind not in KINDS:
        problems.append(f"There is no kind of problem “{kind[:40]}”, so the page opens on the first kind.")
        kind = next(iter(KINDS))
    offered: tuple[Setting[Any], ...] = (SEED, *KINDS[kind].conventions)
    settings = {setting.name: setting for setting in offered}
    defaults = {name: setting.spell(setting.default) for name, setting in settings.items()}

    def checked(name: str, text: str) -> str:
        if name not in settings:
            raise InputError("This kind of problem has no such setting.")
        return settings[name].spell(settings[name].parse(text))

    params, skipped = links.accepted({name: text for name, text in link.items() if name != "kind"}, checked)
    return {"kind": kind, **defaults, **params}, problems + skipped


def picture(inputs: Inputs) -> dict[str, str]:
    """The link that opens a topic's picture on a problem's numbers."""
    return links.write(inputs.changed({VIEW.name: "explore"}))[0]
