import numpy as np

from workedml.charts.curves import OFF_THE_CHART, Curve, curves


def test_a_curve_is_cut_far_off_the_chart_and_nowhere_else():
    y = [1e300, 3.0, 0.5, -1e9, np.nan]
    drawn = curves([Curve("wild", range(5), y)], "x", "y", "", y_range=(0, 1)).data["curves"]["y"]
    np.testing.assert_array_equal(drawn, [1 + OFF_THE_CHART, 3, 0.5, -OFF_THE_CHART, np.nan])
    np.testing.assert_array_equal(curves([Curve("wild", range(5), y)], "x", "y", "").data["curves"]["y"], y)
