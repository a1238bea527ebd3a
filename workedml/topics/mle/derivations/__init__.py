"""Where each estimate comes from."""

from workedml.topics.mle.derivations.column import OF_ONE_COLUMN
from workedml.topics.mle.derivations.priors import OF_PRIORS
from workedml.topics.mle.derivations.regression import OF_REGRESSION

DERIVATIONS = (*OF_ONE_COLUMN, *OF_PRIORS, *OF_REGRESSION)
