"""One embedding, made without labels, and any number of classifiers read out from it."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from faithful_embedding.concepts.base import ConceptClass, Floats
from faithful_embedding.embedding.hebb import hebb_weights
from faithful_embedding.embedding.ridge import Ridge, check_gram_size
from faithful_embedding.estimators.dual_features import draw_hypotheses, dual_blocks
from faithful_embedding.estimators.labellings import (
    Labelling,
    Labels,
    label_columns,
    reported_classes,
    side_by_side,
)
from faithful_embedding.estimators.parameters import FLOATS, Seed, check_choice, check_size
from faithful_embedding.kernels.rows import Rows, count
from faithful_embedding.signs.packed import WORD_BITS, PackedSigns, Signs, pack_bits

# Ridge's intercept: a word of features that are always +1. With many, it is hardly penalised.
_CONSTANTS = WORD_BITS


class FaithfulClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A linear read-out on `DualFeatures`, for binary, multiclass and multi-label targets.

    Each column of y is a labelling of the rows, learned independently of the others. With one
    labelling, predictions are a vector; with several, they have a column for each.

    Parameters
    ----------
    hypotheses, n_hypotheses, random_state : as in `DualFeatures`
    readout : "ridge" or "hebb"
        Ridge chooses each labelling's penalty by leave-one-out. Hebb is the rule of Tishby and
        Troyansky, and on real labels often does no better than the majority class.

    Attributes
    ----------
    classes_ : the classes; the column numbers of a 0/1 table; or else a list, one a labelling
    penalties_ : the ridge penalty of each labelling; empty for Hebb
    hypotheses_ : a function from rows to their ±1 features

    Examples
    --------
    >>> X = [[0.0], [1.0], [10.0], [11.0]]
    >>> model = fe.FaithfulClassifier(random_state=0).fit(X, ["low", "low", "high", "high"])
    >>> model.predict([[0.5], [10.5]]).tolist()
    ['low', 'high']
    """

    def __init__(
        self,
        hypotheses: str | ConceptClass = "halfspaces",
        n_hypotheses: int = 2000,
        readout: str = "ridge",
        random_state: Seed = None,
    ) -> None:
        self.hypotheses = hypotheses
        self.n_hypotheses = n_hypotheses
        self.readout = readout
        self.random_state = random_state

    def fit(self, X: Rows, y: Any) -> Self:
        """Embed X, factor its Gram matrix, and learn y in place of any earlier labellings.

        Parameters
        ----------
        X : array-like or sparse matrix
            A row for each example.
        y : array-like
            The labels: a vector, or a column for each labelling.

        Returns
        -------
        self
            The fitted classifier.

        Examples
        --------
        >>> X = [[0.0], [1.0], [10.0], [11.0]]
        >>> model = fe.FaithfulClassifier(random_state=0).fit(X, ["low", "low", "high", "high"])
        >>> model.classes_.tolist()
        ['high', 'low']
        """
        check_choice("readout", self.readout, ["ridge", "hebb"])
        size = check_size("n_hypotheses", self.n_hypotheses)
        X = validate_data(self, X, accept_sparse="csr", dtype=FLOATS)
        columns = label_columns(y, count(X))
        if self.readout == "ridge":
            check_gram_size(count(X), _CONSTANTS + size)
        self.hypotheses_ = draw_hypotheses(self.hypotheses, size, X, self.random_state)
        blocks = dual_blocks(self.hypotheses_, size, X)
        words = np.vstack([pack_bits(signs > 0).words for _, signs in blocks])
        self._features = PackedSigns(words, size)
        self._ridge = Ridge(_with_constants(self._features)) if self.readout == "ridge" else None
        self._labellings: list[Labelling] = []
        self._weights = np.empty((size, 0))
        self._intercepts = np.empty(0)
        self.penalties_ = np.empty(0)
        return self._learn(columns)

    def add_targets(self, Y: Any) -> Self:
        """Learn more labellings of the rows given to `fit`, without embedding or factoring again.

        They follow the earlier ones, as if all had been given to `fit` side by side.

        Parameters
        ----------
        Y : array-like
            The labels: a vector, or a column for each labelling.

        Returns
        -------
        self
            The same classifier: `predict(X)[:, -1]` is the last labelling added.

        Examples
        --------
        >>> X = [[0.0], [1.0], [10.0], [11.0]]
        >>> model = fe.FaithfulClassifier(random_state=0).fit(X, ["low", "low", "high", "high"])
        >>> model.add_targets([1, 1, 0, 0]).predict([[0.5]]).tolist()
        [['low', 1]]
        """
        check_is_fitted(self, "classes_")
        return self._learn(label_columns(Y, len(self._features)))

    def decision_function(self, X: Rows) -> Floats | list[Floats]:
        """Score the second of two classes, or each of more.

        Parameters
        ----------
        X : array-like or sparse matrix
            A row for each example.

        Returns
        -------
        ndarray or list of ndarray
            Several labellings give a column each if all are binary, and otherwise a list.

        Examples
        --------
        >>> X = [[0.0], [1.0], [10.0], [11.0]]
        >>> model = fe.FaithfulClassifier(random_state=0).fit(X, ["low", "low", "high", "high"])
        >>> np.sign(model.decision_function([[0.5], [10.5]])).tolist()
        [1.0, -1.0]
        """
        scores = [part[:, 0] if part.shape[1] == 1 else part for part in self._scores(X)]
        if len(scores) == 1:
            return scores[0]
        return np.column_stack(scores) if all(part.ndim == 1 for part in scores) else scores

    def predict(self, X: Rows) -> Labels:
        """Give the class of each row.

        Parameters
        ----------
        X : array-like or sparse matrix
            A row for each example.

        Returns
        -------
        ndarray
            A vector, or with several labellings a column for each.

        Examples
        --------
        >>> X = [[0.0], [1.0], [10.0], [11.0]]
        >>> model = fe.FaithfulClassifier(random_state=0).fit(X, ["low", "low", "high", "high"])
        >>> model.predict([[12.0]]).tolist()
        ['high']
        """
        columns = self._predicted_columns(X)
        return columns[0] if len(columns) == 1 else side_by_side(columns)

    def score(self, X: Rows, y: Any, sample_weight: Any = None) -> float:
        """Give the share of rows on which every labelling is right.

        Parameters
        ----------
        X : array-like or sparse matrix
            A row for each example.
        y : array-like
            The labels: a vector, or a column for each labelling.
        sample_weight : array-like, optional
            How much each row counts.

        Returns
        -------
        float
            From 0 to 1.

        Examples
        --------
        >>> X = [[0.0], [1.0], [10.0], [11.0]]
        >>> model = fe.FaithfulClassifier(random_state=0).fit(X, ["low", "low", "high", "high"])
        >>> model.score([[0.5], [10.5]], ["low", "low"])
        0.5
        """
        predicted = self._predicted_columns(X)
        truth = label_columns(y, len(predicted[0]))
        if len(truth) != len(predicted):
            raise ValueError(f"{len(predicted)} labellings were learned, but y has {len(truth)}")
        right = np.all([a == b for a, b in zip(predicted, truth, strict=True)], axis=0)
        return float(np.average(right, weights=sample_weight))

    def _learn(self, columns: list[Labels]) -> Self:
        added = [Labelling(np.unique(column)) for column in columns]
        targets = np.hstack([new.targets(c) for new, c in zip(added, columns, strict=True)])
        if self._ridge is None:
            scale = len(self._features) * self._features.length  # so that scores lie in [−1, 1]
            weights = hebb_weights(self._features.transposed(), targets) / scale
            intercepts = np.zeros(targets.shape[1])
        else:
            widths = [labelling.width for labelling in added]
            penalties = _best_penalties(self._ridge, targets, widths)
            solution = self._ridge.weights(targets, np.repeat(penalties, widths))
            weights, intercepts = solution[_CONSTANTS:], solution[:_CONSTANTS].sum(axis=0)
            self.penalties_ = np.append(self.penalties_, penalties)
        self._weights = np.hstack([self._weights, weights])
        self._intercepts = np.append(self._intercepts, intercepts)
        self._labellings = [*self._labellings, *added]
        self.classes_ = reported_classes(self._labellings)
        return self

    def _scores(self, X: Rows) -> list[Floats]:
        """Rows × targets, for each labelling."""
        check_is_fitted(self, "classes_")
        X = validate_data(self, X, accept_sparse="csr", dtype=FLOATS, reset=False)
        scores = np.empty((count(X), len(self._intercepts)))
        for chunk, signs in dual_blocks(self.hypotheses_, len(self._weights), X):
            scores[chunk] = signs.astype(np.float64) @ self._weights + self._intercepts
        ends = np.cumsum([labelling.width for labelling in self._labellings])
        return np.split(scores, ends[:-1], axis=1)

    def _predicted_columns(self, X: Rows) -> list[Labels]:
        pairs = zip(self._scores(X), self._labellings, strict=True)
        return [labelling.decide(scores) for scores, labelling in pairs]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.target_tags.multi_output = True
        tags.classifier_tags.multi_label = True
        tags.classifier_tags.poor_score = self.readout == "hebb"
        return tags


def _with_constants(features: PackedSigns) -> PackedSigns:
    ones = pack_bits(np.ones((len(features), _CONSTANTS), bool))
    return PackedSigns(np.hstack([ones.words, features.words]), _CONSTANTS + features.length)


def _best_penalties(ridge: Ridge, targets: Signs, widths: list[int]) -> Floats:
    """For each labelling, the least leave-one-out squared error over its targets."""
    _, squares = ridge.leave_one_out(targets)
    totals = np.add.reduceat(squares, np.cumsum([0, *widths[:-1]]), axis=1)
    return np.asarray(ridge.penalties[totals.argmin(axis=0)])
