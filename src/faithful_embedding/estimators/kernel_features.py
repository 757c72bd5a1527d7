"""Explicit features from a black-box kernel."""

import copy
import math
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.metrics.pairwise import kernel_metrics
from sklearn.utils import check_array, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data
from tqdm import tqdm

from faithful_embedding import migrations
from faithful_embedding.arrays import Floats, Indices
from faithful_embedding.estimators.objects import as_rows, is_table, like, note_columns
from faithful_embedding.estimators.parameters import (
    FLOATS,
    NUMBERS,
    Seed,
    check_choice,
    check_memory,
    check_size,
    generator,
)
from faithful_embedding.kernels import landmarks as choose
from faithful_embedding.kernels import mappings, named
from faithful_embedding.kernels.black_box import BatchKernel, BlackBox, is_cached
from faithful_embedding.kernels.rows import (
    Rows,
    count,
    is_arrow_table,
    is_float32,
    largest_size,
    take,
)
from faithful_embedding.kernels.workers import Workers
from faithful_embedding.signs.spans import spans

_BLOCK_ENTRIES = 2**20
_DEFAULT_LANDMARKS = _DEFAULT_COMPONENTS = 100


class KernelFeatures(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Features from a kernel's values at a few landmarks (Balcan, Blum and Vempala).

    For landmarks z_1 … z_d, whose Gram matrix is G = RᵀR, the three mappings are::

        F₁(x) = (K(x, z_1), …, K(x, z_d))
        F₂(x) = F₁(x)·R⁻¹
        F₃(x) = F₂(x)·A, where each A_ij is drawn from N(0, 1/n_components)

    A parameter that would do nothing gets a warning.

    Parameters
    ----------
    kernel : a scikit-learn kernel name, "precomputed", or f(A, B) -> matrix
        A function may compare objects of any kind. `fe.pairwise` lifts f(a, b) -> number.
        With "precomputed", X holds kernel values against the training rows.
    gamma : "scale", "auto" or float
        For named kernels that have one, as in `SVC`. "scale" also cancels the data's unit for
        "laplacian" and "chi2".
    mapping : 1, 2 or 3
        1 gives the kernel's values at the landmarks; 2 gives features whose dot products
        approximate the kernel; 3 gives a Gaussian projection of those.
    n_landmarks : int
        How many to choose, or all the rows if there are fewer. At most 25,000. This is what
        `Nystroem` calls `n_components`.
    n_components : int or None
        The size of mapping 3, at most 100,000. By default the number of landmarks, up to 100.
    landmarks : "uniform", "pivoted", "kmeans", or the landmarks themselves
        With "precomputed", landmarks are row numbers. Uniform ones are nested: with one seed, the
        first 25 of 50 are the 25. If every row is a landmark, they keep their order.
    random_state : int, RandomState, Generator or None
    kernel_params : dict or None
        Further keyword arguments of the kernel, such as `degree`.
    n_jobs : int or None
        How many workers compute kernel values: -1 is one for each core, and None is 1 unless
        `joblib.parallel_config` says otherwise. They are threads for a named kernel or a
        `functools.cache`, and otherwise processes. The features do not depend on it.
    verbose : bool or int
        Whether to show a progress bar of kernel values, on standard error.

    Attributes
    ----------
    landmarks_ : the landmarks, in the same kind of container as the data
    landmark_indices_ : their row numbers, or None if they were not taken from the data
    rank_ : the rank of their Gram matrix
    n_kernel_evaluations_ : how many kernel values `fit` asked for
    gamma_ : the γ in use, or None

    References
    ----------
    Blum, "New Horizons in Machine Learning" (slides, Kyoto, 2005), on work with Balcan and Vempala.

    Examples
    --------
    >>> X = [[0.0], [1.0], [10.0], [11.0]]
    >>> features = fe.KernelFeatures("rbf", gamma=1.0).fit_transform(X)
    >>> np.allclose(features[0] @ features[1], np.exp(-1))
    True
    """

    def __init__(
        self,
        kernel: str | BatchKernel = "rbf",
        gamma: str | float = "scale",
        mapping: int = 2,
        n_landmarks: int = _DEFAULT_LANDMARKS,
        n_components: int | None = None,
        landmarks: str | Rows = "uniform",
        random_state: Seed = None,
        kernel_params: dict[str, Any] | None = None,
        n_jobs: int | None = None,
        verbose: bool | int = False,
    ) -> None:
        self.kernel = kernel
        self.gamma = gamma
        self.mapping = mapping
        self.n_landmarks = n_landmarks
        self.n_components = n_components
        self.landmarks = landmarks
        self.random_state = random_state
        self.kernel_params = kernel_params
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Rows, y: object = None) -> Self:
        """Choose the landmarks and factor their Gram matrix.

        Parameters
        ----------
        X : array-like, sparse matrix or a collection of objects
            A row for each example, in a form that the kernel takes.
        y : ignored
            Here for pipelines.

        Returns
        -------
        self
            The fitted transformer.

        Examples
        --------
        >>> fe.KernelFeatures("linear").fit([[1, 0], [2, 0], [0, 1]]).rank_
        2
        """
        self._fit(X)
        return self

    def fit_transform(self, X: Rows, y: object = None) -> NDArray[np.floating[Any]]:
        """`fit` and then `transform`, without asking a kernel of your own for G again."""
        X, gram = self._fit(X)
        return self._features(X, None if self._name else gram)

    def transform(self, X: Rows) -> NDArray[np.floating[Any]]:
        """Give the features of each row.

        Parameters
        ----------
        X : array-like, sparse matrix or a collection of objects
            A row for each example, in a form that the kernel takes.

        Returns
        -------
        ndarray
            float32 for float32 data, and otherwise float64.

        Examples
        --------
        >>> fe.KernelFeatures("linear", mapping=1).fit([[1], [2]]).transform([[3]]).tolist()
        [[3.0, 6.0]]
        """
        check_is_fitted(self, "rank_")
        return self._features(self._validated(X, reset=False))

    def _fit(self, X: Rows) -> tuple[Rows, Floats]:
        """Gives X as it was validated, and the landmarks' Gram matrix."""
        self._check_parameters()
        rng = generator(self.random_state)
        X = self._validated(X, reset=True)
        if self._name and self._name != "precomputed":
            named.check_scale(self._name, X)
        self.gamma_ = self._resolved_gamma(X)
        kernel, rows = self._black_box(X)
        self.landmarks_, self.landmark_indices_ = self._choose_landmarks(kernel, rows, rng)
        if self._name not in (None, "precomputed") and self.landmarks_.dtype not in FLOATS:
            self.landmarks_ = self.landmarks_.astype(np.float64)  # narrow rows came as they were
        for message in self._ignored_parameters():
            warnings.warn(message, stacklevel=3)
        if self.mapping == 3 and self.n_components:
            size = int(self.n_components)
            check_memory("n_components", size, count(self.landmarks_), "mapping 3")
        with self._progress(kernel, "Comparing landmarks", kernel.gram_cost(self.landmarks_)):
            gram = kernel.gram(self.landmarks_, self.landmark_indices_)
        self._check_range(gram, np.float32 if is_float32(X) else np.float64)
        self._mapping = self._fit_mapping(gram, kernel.precision, rng)
        self.rank_ = self._mapping.rank
        self.n_kernel_evaluations_ = kernel.evaluations
        self._n_features_out = self._mapping.width
        return X, gram

    def _features(self, X: Rows, gram: Floats | None = None) -> NDArray[np.floating[Any]]:
        """Given `gram`, X is the data of `fit`, and its landmarks' values are read from there."""
        used = self._mapping.used
        kernel, rows = self._black_box(X, len(used))
        landmarks = take(self.landmarks_, used)
        dtype = np.float32 if is_float32(X) else np.float64
        features = np.empty((count(rows), self._mapping.width), dtype)
        asked = np.arange(count(rows))
        if gram is not None and self.landmark_indices_ is not None:
            features[self.landmark_indices_] = self._mapping(gram[:, used])
            asked = np.delete(asked, self.landmark_indices_)
        numbers = None if self.landmark_indices_ is None else self.landmark_indices_[used]

        def fill(chunk: slice) -> None:
            which = chunk if len(asked) == len(features) else asked[chunk]
            values = kernel(take(rows, which), landmarks, (asked[chunk], numbers))
            features[which] = self._mapping(values)

        # A user's kernel shares out each block itself. Ours are fast, so a thread takes a block.
        workers = Workers(self._n_workers() if self._name else 1, share_memory=True)
        with self._progress(kernel, "Comparing rows", len(asked) * len(used)):
            list(workers.run(fill, zip(spans(len(asked), _BLOCK_ENTRIES // len(used)))))
        return features

    @contextmanager
    def _progress(self, kernel: BlackBox, stage: str, total: int | None = None) -> Iterator[None]:
        if not self.verbose or total == 0:
            yield
            return
        with tqdm(desc=stage, total=total, unit=" values") as bar:
            kernel.progress = bar.update
            yield

    def _n_workers(self) -> int:
        if self.n_jobs is not None:
            check_scalar(self.n_jobs, "n_jobs", Integral)
        return int(effective_n_jobs(self.n_jobs))

    @property
    def _name(self) -> str | None:
        """The kernel's name, which scikit-learn's own functions have too; None for a user's."""
        if isinstance(self.kernel, str):
            return self.kernel
        return next((name for name, f in kernel_metrics().items() if f is self.kernel), None)

    def _check_parameters(self) -> None:
        if not callable(self.kernel):
            check_choice("kernel", self.kernel, [*kernel_metrics(), "precomputed"], "a function")
        if not (isinstance(self.gamma, Real) and 0 < float(self.gamma) < math.inf):
            check_choice("gamma", self.gamma, ["scale", "auto"], "a positive number")
        if self._name in (None, "precomputed") and self.gamma != "scale":
            raise ValueError("gamma is for named kernels; give a function its own in kernel_params")
        if self._name and "gamma" in (self.kernel_params or {}):
            raise ValueError("Give a named kernel's gamma as gamma=, not in kernel_params")
        self._n_workers()
        check_choice("mapping", self.mapping, [1, 2, 3])
        check_size("n_landmarks", self.n_landmarks)
        if self.n_components is not None:
            check_size("n_components", self.n_components)
        if isinstance(self.landmarks, str):
            methods = ["uniform", "pivoted", "kmeans"]
            check_choice("landmarks", self.landmarks, methods, "the landmarks themselves")

    def _ignored_parameters(self) -> Iterator[str]:
        if self.n_components is not None and self.mapping != 3:
            yield (
                f"n_components is ignored under mapping={self.mapping}, which has a column for "
                "each landmark. Set n_landmarks (Nystroem's n_components), or use mapping=3."
            )
        given = 0 if isinstance(self.landmarks, str) else count(self.landmarks_)
        if given and self.n_landmarks not in (_DEFAULT_LANDMARKS, given):
            yield f"n_landmarks is ignored: all {given:,} of the given landmarks are used."
        if self.gamma != "scale" and self.gamma_ is None:
            yield f"gamma is ignored: the {self._name} kernel has none."
        if self.kernel_params and self._name == "precomputed":
            yield "kernel_params is ignored: the kernel is precomputed."

    def _validated(self, X: Rows, reset: bool) -> Rows:
        if self._name == "precomputed":
            matrix = check_array(X, ensure_all_finite=False, **self._array_checks())
            named.check_matrix(matrix, must_be_square=reset)
            validate_data(self, X, reset=reset, skip_check_array=True)
            return matrix
        if self._name:
            return validate_data(self, X, reset=reset, **self._array_checks())
        rows = as_rows(X, "X", stack_vectors=reset or is_table(self.landmarks_))
        note_columns(self, X, reset)
        return rows

    def _array_checks(self) -> dict[str, Any]:
        dtypes = FLOATS if self._name == "precomputed" else NUMBERS
        if self._name in named.HISTOGRAM_KERNELS:
            return {"dtype": dtypes, "ensure_non_negative": True}
        return {"dtype": dtypes, "accept_sparse": "csr"}

    def _resolved_gamma(self, X: Rows) -> float | None:
        if self._name not in named.GAMMA_POWERS:
            return None
        if self.gamma == "scale":
            return named.scale_gamma(self._name, X)
        return float(1 / X.shape[1] if self.gamma == "auto" else self.gamma)

    def _black_box(self, X: Rows, n_landmarks: int = 0) -> tuple[BlackBox, Rows]:
        """The kernel, and X in the form in which it takes rows."""
        params = self.kernel_params or {}
        if self._name == "precomputed":
            return named.PrecomputedKernel(X), np.arange(count(X))
        if self._name:
            gamma = {} if self.gamma_ is None else {"gamma": self.gamma_}
            return named.NamedKernel(self._name, count(X) * n_landmarks, **gamma, **params), X
        assert callable(self.kernel)
        kernel = BlackBox(self.kernel, **params)
        kernel.workers = Workers(self._n_workers(), is_cached(self.kernel), bool(self.verbose))
        return kernel, X

    def _choose_landmarks(
        self, kernel: BlackBox, rows: Rows, rng: np.random.Generator
    ) -> tuple[Rows, Indices | None]:
        if not isinstance(self.landmarks, str):
            given = self._given_landmarks(rows)
            check_size("n_landmarks", count(given))
            return given, given if self._name == "precomputed" else None
        if self.landmarks == "kmeans":
            return self._centres(rows, rng), None
        if self.landmarks == "pivoted":
            with self._progress(kernel, "Choosing landmarks"):
                indices = choose.pivoted(kernel, rows, int(self.n_landmarks), rng)
        else:
            indices = choose.nested(count(rows), int(self.n_landmarks), rng)
        return take(rows, indices), indices

    def _centres(self, rows: Rows, rng: np.random.Generator) -> Rows:
        try:
            vectors = check_array(rows, accept_sparse="csr", dtype=NUMBERS)
        except (TypeError, ValueError) as error:
            raise ValueError('landmarks="kmeans" needs numeric vectors; try "pivoted"') from error
        centres = choose.kmeans(vectors, int(self.n_landmarks), rng)
        return centres if self._name else like(rows, centres)

    def _given_landmarks(self, rows: Rows) -> Rows:
        if self._name == "precomputed":
            numbers = np.array(self.landmarks)
            is_list = numbers.ndim == 1 and numbers.dtype.kind in "iu" and len(numbers)
            if not (is_list and np.isin(numbers, rows).all()):
                raise ValueError(
                    f"With a precomputed kernel, landmarks are row numbers below {len(rows)}"
                )
            return numbers
        given = as_rows(self.landmarks, "landmarks", stack_vectors=is_table(rows))
        names = list(getattr(self, "feature_names_in_", []))
        theirs = given.column_names if is_arrow_table(given) else getattr(given, "columns", names)
        if names and list(theirs) != names:
            raise ValueError("The landmarks' columns must be those of X, in the same order")
        if self._name:
            given = check_array(given, input_name="landmarks", **self._array_checks())
            if given.shape[1] != rows.shape[1]:
                raise ValueError(
                    f"The landmarks have {given.shape[1]} columns, but X has {rows.shape[1]}"
                )
        # A deep copy of NumPy's own strings crashes NumPy 2.1.
        is_flat = isinstance(given, np.ndarray) and given.dtype != object
        return copy.copy(given) if is_flat or isinstance(given, list) else copy.deepcopy(given)

    def _check_range(self, gram: Floats, dtype: type[np.floating[Any]]) -> None:
        """Refuse features that would all be rounded to zeros, or to infinity."""
        largest, limits = largest_size(gram), np.finfo(dtype)
        size = largest if self.mapping == 1 else math.sqrt(largest)
        fits = largest >= sys.float_info.min and float(limits.tiny) <= size <= float(limits.max)
        cannot_vanish = self._name in named.PRODUCT_KERNELS and largest_size(self.landmarks_)
        if not fits and (largest or cannot_vanish):
            raise ValueError(
                f"The kernel's largest value on the landmarks has size {largest:.3g}, which is out "
                f"of range for {limits.dtype} features; rescale X or the kernel"
            )

    def _fit_mapping(
        self, gram: Floats, precision: float, rng: np.random.Generator
    ) -> mappings.Mapping:
        if self.mapping == 1:
            return mappings.mapping_1(gram, precision)
        if self.mapping == 2:
            return mappings.mapping_2(gram, precision)
        size = int(self.n_components or min(len(gram), _DEFAULT_COMPONENTS))
        return mappings.mapping_3(gram, precision, size, rng)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(migrations.kernel_features_state(state))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self._name == "precomputed"
        tags.input_tags.sparse = self._name not in named.HISTOGRAM_KERNELS
        tags.input_tags.positive_only = self._name in named.HISTOGRAM_KERNELS
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
