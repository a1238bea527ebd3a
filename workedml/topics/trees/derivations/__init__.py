"""What gain measures, and how large a tree has to be."""

from workedml.topics.trees.derivations.gain import GAIN
from workedml.topics.trees.derivations.sizes import SIZES

DERIVATIONS = (GAIN, *SIZES)
