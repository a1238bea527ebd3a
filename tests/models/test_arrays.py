import numpy as np
from sklearn.preprocessing import StandardScaler

from workedml.models.arrays import standardiser


def test_standardising_matches_scikit_learn_and_leaves_no_dust_in_a_constant_column():
    X = np.column_stack([np.random.default_rng(0).normal(50, 7, (30, 2)), np.full(30, 0.1)])
    centre, spread = standardiser(X)
    scaled = (X - centre) / spread
    np.testing.assert_allclose(scaled, StandardScaler().fit_transform(X), atol=1e-12)
    assert not scaled[:, 2].any()
