"""What a page script holds in its hands: the inputs, their widgets, and ways to show a result."""

from dataclasses import replace
from functools import partial

import pyarrow as pa
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from workedml.charts.figure import Columns, Figure, as_arrow
from workedml.core import common
from workedml.ui.controls import Controls


class Page(Controls):
    side: DeltaGenerator  # the column of controls: `with page.side:`
    data_tools: DeltaGenerator  # the place under the Data menu
    figures: list[Figure]  # those drawn so far in this run
    link: dict[str, str]
    left_out: str  # what the link cannot hold, if anything

    def headline(self, label: str, value: str, sentence: str) -> None:
        """The key number in large type, and one sentence that reads the picture aloud. All are Markdown."""
        with st.container(horizontal=True, vertical_alignment="center", gap="medium", key="headline"):
            hidden = self[common.HIDE]
            st.metric(label, "?" if hidden else value, width="content")
            if hidden:
                st.button("Reveal", shortcut="A", on_click=partial(self.change, {common.HIDE.name: None}))
            else:
                st.markdown(sentence, width="stretch")

    def fold(self, title: str, name: str) -> DeltaGenerator | None:
        """A place for controls that are seldom wanted. None while it is closed, so that they cost nothing."""
        fold = self.side.expander(title, type="compact", key=f"fold_{name}", on_change="rerun")
        return fold if fold.open else None

    def draw(self, figure: Figure, caption: str = "") -> None:
        self.figures.append(figure)
        data = dict(figure.data)
        if "surface" in data:
            data["surface"] = self._over_previous(data["surface"])
        spec = replace(figure, data=data).vega_lite(self[common.PRESENT], slider_prefix=f"{self.name}__")
        spec["datasets"] = {name: self._encoded(name, rows) for name, rows in spec["datasets"].items()}
        st.vega_lite_chart(spec, alt=figure.alt)
        if caption:
            st.caption(caption)

    def _encoded(self, name: str, rows: Columns) -> bytes:
        """Most changes leave some datasets as they were."""
        slot = f"{name} as sent {len(self.figures)}"
        sent: tuple[Columns, bytes] | None = self.session.scratch.get(slot)
        if sent is None or sent[0] is not rows:
            sent = self.session.scratch[slot] = (rows, _serialised(as_arrow(rows)))
        return sent[1]

    def _over_previous(self, surface: Columns) -> Columns:
        """Keep the last image under the new one, or the picture blinks while the browser decodes it."""
        slot = f"surface {len(self.figures)}"
        shown = self.session.scratch.get(slot)
        if shown is None:
            shown = surface
        elif shown["url"][-1] != surface["url"][0]:
            latest = {**surface, "version": [shown["version"][-1] + 1]}
            shown = {name: [shown[name][-1], *column] for name, column in latest.items()}
        self.session.scratch[slot] = shown
        return shown


def _serialised(table: pa.Table) -> bytes:
    """Streamlit passes Arrow bytes straight through; anything else it inspects at some cost."""
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as writer:
        writer.write_table(table)
    return bytes(sink.getvalue().to_pybytes())
