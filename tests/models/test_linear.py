import numpy as np
import pytest
from scipy.special import expit

from workedml.models.linear import boundary_segments, sigmoid, zero_lines


@pytest.mark.parametrize("classes", [2, 3, 5])
def test_segments_are_exactly_where_the_top_class_changes(classes):
    scores = np.random.default_rng(classes).normal(size=(40, classes, 3))
    frames, ends = boundary_segments(scores)
    assert ((ends > -1e-9) & (ends < 1 + 1e-9)).all()
    for frame, segment in zip(frames, ends, strict=True):
        top = np.sort(scores[frame] @ np.c_[[1, 1], segment].T, axis=0)
        assert top[-1] == pytest.approx(top[-2])
    # Walking across the middle, the winner changes once for each segment that is crossed.
    walk = np.c_[np.ones(5001), np.linspace(0, 1, 5001), np.full(5001, 0.5)]
    changes = np.count_nonzero(np.diff((scores @ walk.T).argmax(axis=1)), axis=1)
    crossed = frames[(ends[:, 0, 1] > 0.5) != (ends[:, 1, 1] > 0.5)]
    assert np.bincount(crossed, minlength=40).tolist() == changes.tolist()


def test_constant_scores_have_no_boundary_and_keep_their_side():
    assert len(boundary_segments(np.array([[[0.0, 0, 0], [0, 0, 0]], [[0, 0, 0], [3, 0, 0]]]))[0]) == 0
    point, normal = zero_lines(np.array([[3.0, 0, 0], [-3, 0, 0], [0, 0, 0]]))
    assert np.sign(((0.5 - point) * normal).sum(axis=1)).tolist() == [1, -1, 0]


def test_the_sigmoid_keeps_its_digits_at_both_ends():
    scores = np.array([-1e300, -800, -700, -30, 0, 30, 800, 1e300])
    assert sigmoid(scores) == pytest.approx(expit(scores), rel=1e-14, abs=0)
