"""Why the SVM and the hinge loss work."""

from workedml.topics.svm.derivations.hinge import ABOUT_THE_HINGE
from workedml.topics.svm.derivations.margin import ABOUT_THE_MARGIN

DERIVATIONS = (*ABOUT_THE_MARGIN, *ABOUT_THE_HINGE)
