"""A figure as one HTML file that needs no server and no network, with the sliders that it follows."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Template

from workedml.charts import saving
from workedml.charts.figure import Figure

MARGINS, SLIDER_HEIGHT = 76, 36  # pixels


@dataclass(frozen=True)
class Slider:
    name: str  # one of the figure's `live` values
    label: str  # plain text
    positions: tuple[float, ...]  # rising; the figure's value is among them


def to_html(figure: Figure, title: str, sliders: Sequence[Slider]) -> str:
    spec = figure.filling(MARGINS + SLIDER_HEIGHT * len(sliders)).standalone() | {"width": "container"}
    source = Path(__file__).with_name("offline.html.j2").read_text(encoding="utf-8")
    template: Template = Template(source, autoescape=True, trim_blocks=True)
    # On the page the server shades each position anew, unless the figure holds a frame for each.
    shaded_once = bool(sliders) and "surface" in figure.data and figure.data["surface"]["frames"][0] == 1
    return template.render(
        title=title, figure=figure, spec=spec, sliders=sliders, shaded_once=shaded_once, libraries=saving.libraries()
    )
