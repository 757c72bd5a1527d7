"""Ridge on features that are any real numbers: the one learner for comparing kinds of features."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def ridge_classifier(features: NDArray[Any], labels: NDArray[Any]) -> Any:
    """Ridge, its penalty chosen by leave-one-out on a grid that follows the features' scale."""
    from sklearn.linear_model import RidgeClassifierCV  # slow to import

    scale = features.var(axis=0).sum() or 1.0
    learner = RidgeClassifierCV(alphas=scale * np.logspace(-6, 2, 9))
    if len(features) > features.shape[1]:
        learner.gcv_mode = "svd"  # the default multiplies all the rows again for each penalty
    return learner.fit(features, labels)
