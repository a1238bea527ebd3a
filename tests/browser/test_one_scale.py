"""Where distances matter, a unit is as long across as it is up."""

import pytest

PLOT = "svg .role-frame.root > g > path.background"


def sizes(tab):
    return [(box["width"], box["height"]) for box in (plot.bounding_box() for plot in tab.page.locator(PLOT).all())]


def test_a_square_plane_stays_square_at_any_width(tab):
    tab.open("discriminant", present="yes")
    for window in ((1366, 768), (1900, 600), (900, 900)):
        tab.page.set_viewport_size(dict(zip(("width", "height"), window, strict=True)))
        found = sizes(tab.settle().settle())
        assert len(found) == 3
        for width, height in found:
            assert 100 < height < window[1] and width == pytest.approx(height, abs=1.5), window
    assert tab.faults() == []
