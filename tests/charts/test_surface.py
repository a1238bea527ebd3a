import contourpy
import numpy as np
import pytest
from scipy.ndimage import gaussian_filter

from workedml.charts.surface import thinned


def distance_to_path(points, path):
    start, step = path[:-1], np.diff(path, axis=0)
    along = ((points[:, None] - start) * step).sum(axis=2) / np.maximum((step**2).sum(axis=1), 1e-30)
    return np.linalg.norm(points[:, None] - start - along.clip(0, 1)[..., None] * step, axis=2).min(axis=1)


@pytest.mark.parametrize("smoothness", [2, 8, 30])
@pytest.mark.parametrize("stepped", [False, True])
def test_a_thinned_line_stays_within_a_sixth_of_a_cell(smoothness, stepped):
    heights = gaussian_filter(np.random.default_rng(smoothness).normal(size=(100, 100)), smoothness)
    heights -= np.median(heights)
    lines = contourpy.contour_generator(z=np.sign(heights) if stepped else heights).lines(0)
    assert lines
    assert max(distance_to_path(line, thinned(line)).max() for line in lines) < 1 / 6


def test_a_straight_line_keeps_only_its_ends():
    line = np.linspace([0, 3], [99, 50], 120)
    assert thinned(line).tolist() == line[[0, -1]].tolist()
