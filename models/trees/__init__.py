"""Decision trees (ID3 and CART). Read growth.py first, and then splits.py."""

from workedml.models.trees.growth import fit
from workedml.models.trees.overrides import Path, Question, as_question
from workedml.models.trees.tree import Mask, Node, Tree

__all__ = ["Mask", "Node", "Path", "Question", "Tree", "as_question", "fit"]
