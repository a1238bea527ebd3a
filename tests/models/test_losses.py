import math

import numpy as np
import pytest

from workedml.models.losses import LOSSES

AT_MINUS_ONE_ZERO_AND_TWO = {
    "zero-one": [1, 1, 0],
    "hard": [math.inf, math.inf, 0],
    "hinge": [2, 1, 0],
    "logistic": [math.log(1 + math.e), math.log(2), math.log(1 + math.exp(-2))],
    "perceptron": [1, 0, 0],
    "exponential": [math.e, 1, math.exp(-2)],
    "squared": [4, 1, 1],
}
FINITE = [name for name in LOSSES if name != "hard"]


@pytest.mark.parametrize("name", LOSSES)
def test_values(name):
    assert LOSSES[name].value(np.array([-1.0, 0, 2])) == pytest.approx(AT_MINUS_ONE_ZERO_AND_TWO[name])


@pytest.mark.parametrize("name", FINITE)
def test_derivative_agrees_with_finite_differences(name):
    loss, z = LOSSES[name], np.linspace(-3.05, 3.05, 62)
    assert loss.derivative(z) == pytest.approx((loss.value(z + 1e-6) - loss.value(z - 1e-6)) / 2e-6, abs=1e-6)


@pytest.mark.parametrize("name", FINITE)
def test_nothing_overflows(name):
    z = np.array([-1e300, -1e3, 1e3, 1e300])
    assert np.isfinite([LOSSES[name].value(z), LOSSES[name].derivative(z)]).all()
