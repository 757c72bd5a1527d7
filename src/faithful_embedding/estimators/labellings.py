"""Class labels as ±1 targets, and scores as class labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils import check_array
from sklearn.utils.multiclass import check_classification_targets

from faithful_embedding.concepts.base import Floats, signs_of
from faithful_embedding.signs.packed import Signs

Labels = NDArray[Any]


@dataclass(frozen=True)
class Labelling:
    """Two classes make one target, which is +1 for the second; more make one target each."""

    classes: Labels

    @property
    def width(self) -> int:
        return len(self.classes) if len(self.classes) > 2 else 1

    def targets(self, labels: Labels) -> Signs:
        if len(self.classes) == 1:  # such as a tag that no row has, or that all have
            return signs_of(labels[:, None] == 1)
        return signs_of(labels[:, None] == self.classes[-self.width :])

    def decide(self, scores: Floats) -> Labels:
        if self.width > 1:
            return np.asarray(self.classes[scores.argmax(axis=1)])
        return np.where(scores[:, 0] > 0, self.classes[-1:], self.classes[:1])


def label_columns(Y: Any, n_rows: int) -> list[Labels]:
    """One array for each labelling in Y, whose columns may differ in type."""
    if Y is None:
        raise ValueError("FaithfulClassifier requires y to be passed, but the target y is None")
    if hasattr(Y, "iloc") and Y.ndim == 2:
        return [labels for _, column in Y.items() for labels in label_columns(column, n_rows)]
    dense = Y.toarray() if sparse.issparse(Y) else Y
    table = check_array(dense, ensure_2d=False, dtype=None, input_name="y")
    if len(table) != n_rows:
        raise ValueError(f"X has {n_rows} rows, but there are labels for {len(table)}")
    columns = list(table.reshape(n_rows, -1).T)
    if table.dtype == object:  # such as numbers beside text
        if any(label is None for label in table.flat):
            raise ValueError("y has missing labels (None)")
        columns = [c if isinstance(c[0], str) else np.array(c.tolist()) for c in columns]
    for column in columns:
        if column.dtype.kind not in "biu":  # these always pass, and the check is slow
            check_classification_targets(column)
    return columns


def reported_classes(labellings: Sequence[Labelling]) -> Labels | list[Labels]:
    """`classes_` as scikit-learn has it: the classes of a 0/1 table are its column numbers."""
    classes = [labelling.classes for labelling in labellings]
    if len(classes) == 1:
        return classes[0]
    is_indicator = all(set(values.tolist()) <= {0, 1} for values in classes)
    return np.arange(len(classes)) if is_indicator else classes


def side_by_side(columns: Sequence[Labels]) -> Labels:
    """A table of labels, in which numbers beside text stay numbers."""
    is_mixed = len({column.dtype.kind in "biuf" for column in columns}) > 1
    return np.stack(columns, axis=1, dtype=object if is_mixed else None)
