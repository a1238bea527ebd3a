"""Sliders for numbers in the data's own units."""

import math
from dataclasses import dataclass, replace

from workedml.core.inputs import Inputs
from workedml.topics.mle.settings import Dial


@dataclass(frozen=True)
class Slider:
    """A dial fitted to the data: its value now, and a window with round ends and a round step."""

    setting: Dial
    value: float
    low: float
    high: float

    @classmethod
    def fitted(cls, inputs: Inputs, dial: Dial, start: float, low: float, high: float) -> "Slider":
        """The window stretches to take in a typed value."""
        width = max(high - low, 1e-12 * abs(high))
        step = float(f"1e{math.floor(math.log10(width / 40))}")

        def rounded(value: float) -> float:
            return min(max(float(f"{round(value / step) * step:.15g}"), dial.low), dial.high)

        setting = replace(dial, default=rounded(start), step=step)
        value = inputs[setting]
        first = rounded(max(low, step) if dial.low > 0 else low)
        return cls(setting, value, min(first, value), max(rounded(high), value))

    @property
    def exact(self) -> bool:
        """Whether the six digits on the slider's label, which live pictures read, tell its positions apart."""
        return self.setting.step >= 1e-5 * max(abs(self.low), abs(self.high))
