"""The sliders that a page has drawn, noted so that a figure can take them elsewhere."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from workedml.charts import offline
from workedml.core.settings import Number, Whole
from workedml.export.parsing import plain

MOST_POSITIONS = 2_000


@dataclass(frozen=True)
class Noted:
    """The arguments of `Controls.slider`."""

    setting: Number | Whole
    low: Any
    high: Any
    label: str
    step: Any
    window: tuple[Any, Any] | None

    @property
    def ends(self) -> tuple[float, float]:
        least = self.setting.low if self.low is None else self.low
        most = self.setting.high if self.high is None else self.high
        return self.window or (least, most)

    def offline(self, value: float) -> offline.Slider:
        """With the same places to stop at, and one at `value`."""
        first, last = self.ends
        stops: tuple[float, ...] = self.setting.stops
        if not stops:
            stride = self.step or (self.setting.step if isinstance(self.setting, Number) else 1)
            strides = int((last - first) / stride + 1e-9)
            taken = np.linspace(0, strides, min(strides, MOST_POSITIONS) + 1).round()
            stops = tuple(float(f"{first + stride * count:.15g}") for count in taken)
        positions = sorted({value, *(stop for stop in stops if first <= stop <= last)})
        return offline.Slider(self.setting.name, plain(self.label or self.setting.label), tuple(positions))
