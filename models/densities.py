"""Densities of one feature. On each piece between its `corners`, each is a line times e to a quadratic."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.polynomial import Polynomial
from numpy.typing import ArrayLike
from scipy.special import ndtr

from workedml.errors import InputError
from workedml.models.arrays import Floats
from workedml.models.generative import log

ONE = Polynomial([1.0])


class Density(ABC):
    @property
    @abstractmethod
    def corners(self) -> tuple[float, ...]:
        """Where its formula changes."""

    @property
    def bulk(self) -> tuple[float, float]:
        """An interval that holds nearly all of it."""
        return self.corners[0], self.corners[-1]

    @abstractmethod
    def log_pdf(self, x: ArrayLike) -> Floats: ...

    @abstractmethod
    def cdf(self, x: float) -> float: ...

    @abstractmethod
    def piece(self, at: float, origin: float) -> tuple[Polynomial, Polynomial]:
        """L and Q with p = L exp(Q) round `at`, where p is above 0. Their variable is x - `origin`."""

    def mass(self, low: float, high: float) -> float:
        return self.cdf(high) - self.cdf(low)


@dataclass(frozen=True)
class Normal(Density):
    mean: float
    variance: float

    def __post_init__(self) -> None:
        if not self.variance > 0:
            raise InputError("A variance must be above 0. Correct it.")

    @property
    def sd(self) -> float:
        return math.sqrt(self.variance)

    @property
    def corners(self) -> tuple[float, ...]:
        return ()

    @property
    def bulk(self) -> tuple[float, float]:
        return self.mean - 3.5 * self.sd, self.mean + 3.5 * self.sd

    def log_pdf(self, x: ArrayLike) -> Floats:
        z = (np.asarray(x, dtype=float) - self.mean) / self.sd
        return np.asarray(-(z**2) / 2 - math.log(self.sd * math.sqrt(2 * math.pi)))

    def cdf(self, x: float) -> float:
        return float(ndtr((x - self.mean) / self.sd))

    def mass(self, low: float, high: float) -> float:
        if low > self.mean:  # an upper tail keeps its digits when it is mirrored
            return float(ndtr((self.mean - low) / self.sd) - ndtr((self.mean - high) / self.sd))
        return super().mass(low, high)

    def piece(self, at: float, origin: float) -> tuple[Polynomial, Polynomial]:
        offset = Polynomial([origin - self.mean, 1])
        return ONE / (self.sd * math.sqrt(2 * math.pi)), -(offset**2) / (2 * self.variance)


@dataclass(frozen=True)
class Uniform(Density):
    low: float
    high: float

    def __post_init__(self) -> None:
        if not self.low < self.high:
            raise InputError("A uniform density needs low below high. Correct them.")

    @property
    def corners(self) -> tuple[float, ...]:
        return self.low, self.high

    def log_pdf(self, x: ArrayLike) -> Floats:
        inside = (self.low <= np.asarray(x)) & (np.asarray(x) <= self.high)
        return log(inside / (self.high - self.low))

    def cdf(self, x: float) -> float:
        return min(max((x - self.low) / (self.high - self.low), 0.0), 1.0)

    def piece(self, at: float, origin: float) -> tuple[Polynomial, Polynomial]:
        return ONE / (self.high - self.low), 0 * ONE


@dataclass(frozen=True)
class Triangular(Density):
    low: float
    peak: float
    high: float

    def __post_init__(self) -> None:
        if not (self.low <= self.peak <= self.high and self.low < self.high):
            raise InputError("A triangular density needs low below high, and the peak between them. Correct them.")

    @property
    def corners(self) -> tuple[float, ...]:
        return self.low, self.peak, self.high

    @property
    def top(self) -> float:
        return 2 / (self.high - self.low)

    def log_pdf(self, x: ArrayLike) -> Floats:
        heights = {self.low: 0.0, self.high: 0.0, self.peak: self.top}  # the peak may be at an end
        places = sorted(heights)
        return log(np.interp(np.asarray(x, dtype=float), places, [heights[place] for place in places], 0, 0))

    def cdf(self, x: float) -> float:
        if not self.low < x < self.high:
            return float(x >= self.high)
        if x <= self.peak:
            return (x - self.low) ** 2 / ((self.high - self.low) * (self.peak - self.low))
        return 1 - (self.high - x) ** 2 / ((self.high - self.low) * (self.high - self.peak))

    def piece(self, at: float, origin: float) -> tuple[Polynomial, Polynomial]:
        foot = self.low if at < self.peak else self.high
        return Polynomial([origin - foot, 1]) * self.top / (self.peak - foot), 0 * ONE


@dataclass(frozen=True)
class Exponential(Density):
    rate: float

    def __post_init__(self) -> None:
        if not self.rate > 0:
            raise InputError("An exponential density needs a rate or a mean above 0. Correct it.")

    @property
    def corners(self) -> tuple[float, ...]:
        return (0.0,)

    @property
    def bulk(self) -> tuple[float, float]:
        return 0.0, 4 / self.rate

    def log_pdf(self, x: ArrayLike) -> Floats:
        places = np.asarray(x, dtype=float)
        return np.where(places >= 0, math.log(self.rate) - self.rate * places, -np.inf)

    def cdf(self, x: float) -> float:
        return -math.expm1(-self.rate * max(x, 0))

    def mass(self, low: float, high: float) -> float:
        return math.exp(-self.rate * max(low, 0)) - math.exp(-self.rate * max(high, 0))

    def piece(self, at: float, origin: float) -> tuple[Polynomial, Polynomial]:
        return self.rate * ONE, Polynomial([origin, 1]) * -self.rate
