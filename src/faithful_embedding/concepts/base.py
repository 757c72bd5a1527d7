"""What every concept class provides, and the wrappers that its methods return.

They share a file because each needs the other: a wrapper is a class, which can be wrapped again.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from faithful_embedding.arrays import Floats, Points
from faithful_embedding.concepts.contract import Breach, check_distances, check_facts, check_labels
from faithful_embedding.concepts.facts import stated, vc_bounds_any_points, void_inherited_facts
from faithful_embedding.concepts.flips import checked_speller, keys_of
from faithful_embedding.concepts.lists import LISTS, Form, as_points, form_for
from faithful_embedding.concepts.options import real_number, whole_number
from faithful_embedding.concepts.points import Sampler, Side, checked_like_samples
from faithful_embedding.concepts.saving import pickled_with_helpers
from faithful_embedding.concepts.support import Support
from faithful_embedding.signs.packed import PackedSigns, Signs, pack, words_for
from faithful_embedding.signs.spans import spans

Tiles = Callable[[slice, slice], PackedSigns]  # the labels of some rows and columns
_PIECE_COLUMNS, _PIECE_LABELS = 2048, 2**18


class ConceptClass(ABC):
    """Hypotheses with their prior, inputs with their distribution, and the labels between them.

    A subclass needs the three abstract methods. The rest is optional, and is estimated if absent.
    Its points may be arrays, or lists of any objects, and `labels` gets them in the same form.
    One that replaces a method loses what its parent class stated about that method.

    Attributes
    ----------
    vc_dimensions : (int, int) or None
        The VC dimensions of the hypotheses and of the inputs, or upper bounds on them.
    vc_is_exact : bool
        False where `vc_dimensions` are only upper bounds.
    metric_variance : float or None
        σ, where it is known. A minimum over a sample can only overestimate it.
    hebb_floor : float or None
        Pr[μ < 0], where it is proved, and also that almost no pair has μ = 0. No sample can show
        that it is 0.
    inputs_fill : "cube", "circle", "space" or None
        Where inputs may lie, so that a hypothesis can be pictured on a grid. The cube is [0, 1]ⁿ.

    Examples
    --------
    >>> class Rays(fe.ConceptClass):
    ...     def sample_hypotheses(self, n, rng):
    ...         return rng.normal(size=n)
    ...
    ...     def sample_inputs(self, n, rng):
    ...         return rng.normal(size=n)
    ...
    ...     def labels(self, hypotheses, inputs):
    ...         return np.where(hypotheses[:, None] <= inputs, 1, -1).astype(np.int8)
    >>> fe.Embedding(Rays(), [0.0], [-1.0, 1.0]).basis_labels.tolist()
    [[-1, 1]]
    """

    vc_dimensions: tuple[int, int] | None = None
    vc_is_exact: bool = True
    metric_variance: float | None = None
    hebb_floor: float | None = None
    # The leading singular values of the labels, largest first, where a formula gives them.
    _singular_values: Floats | None = None
    # Whether `vc_dimensions` bound the labels of all points, and not only of those that are drawn.
    _vc_bounds_any_points = False
    # Whether an infinite coordinate leaves a label undefined.
    _needs_finite_points = False
    # How often noise was added. Each layer has coins of its own, or a second would undo the first.
    _noise_layers = 0
    # Where every point of a unit cube, a circle or a whole space is an input, and can be drawn.
    inputs_fill: Literal["cube", "circle", "space"] | None = None

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        void_inherited_facts(cls, ConceptClass)

    @abstractmethod
    def sample_hypotheses(self, n: int, rng: np.random.Generator) -> Points:
        """Draw hypotheses from the prior.

        Parameters
        ----------
        n : int
            How many.
        rng : numpy.random.Generator
            The only randomness that may be used.

        Returns
        -------
        ndarray
            One for each index of axis 0.

        Examples
        --------
        >>> fe.concept_class("boxes", dim=3).sample_hypotheses(5, np.random.default_rng(0)).shape
        (5, 2, 3)
        """

    @abstractmethod
    def sample_inputs(self, n: int, rng: np.random.Generator) -> Points:
        """Draw inputs.

        Parameters
        ----------
        n : int
            How many.
        rng : numpy.random.Generator
            The only randomness that may be used.

        Returns
        -------
        ndarray
            One for each index of axis 0.

        Examples
        --------
        >>> fe.concept_class("boxes", dim=3).sample_inputs(5, np.random.default_rng(0)).shape
        (5, 3)
        """

    @abstractmethod
    def labels(self, hypotheses: Points, inputs: Points) -> Signs:
        """Label every input by every hypothesis.

        Parameters
        ----------
        hypotheses, inputs : ndarray
            One for each index of axis 0.

        Returns
        -------
        ndarray of int8
            h(x) = ±1, with a row for each hypothesis and a column for each input.

        Examples
        --------
        >>> thresholds = fe.concept_class("thresholds")
        >>> thresholds.labels(np.array([0.5]), np.array([0.2, 0.7])).tolist()
        [[-1, 1]]
        """

    def packed_labels(self, hypotheses: Points, inputs: Points) -> PackedSigns:
        """Give `labels` at one bit each. A faster override must agree with it to the bit.

        Parameters
        ----------
        hypotheses, inputs : ndarray
            One for each index of axis 0.

        Returns
        -------
        PackedSigns
            The labels; `unpack()` gives them as int8.

        Examples
        --------
        >>> thresholds = fe.concept_class("thresholds")
        >>> thresholds.packed_labels(np.array([0.5]), np.array([0.2, 0.7])).unpack().tolist()
        [[-1, 1]]
        """
        # In pieces, so that the temporaries of `labels` stay small at any M.
        words = np.empty((len(hypotheses), words_for(len(inputs))), np.uint64)
        for columns in spans(len(inputs), _PIECE_COLUMNS):
            for rows in spans(len(hypotheses), _PIECE_LABELS // (columns.stop - columns.start)):
                labels = self.labels(hypotheses[rows], inputs[columns])
                shape = (rows.stop - rows.start, columns.stop - columns.start)
                if np.shape(labels) != shape:
                    raise ValueError(
                        f"{type(self).__name__}.labels must return shape {shape} here, "
                        f"not {np.shape(labels)}"
                    )
                words[rows, words_for(columns.start) : words_for(columns.stop)] = pack(labels).words
        return PackedSigns(words, len(inputs))

    def hypothesis_distances(self, first: Points, second: Points) -> Floats | None:
        """Give the exact d(h, h′), the share of inputs on which two hypotheses differ.

        Parameters
        ----------
        first, second : ndarray
            Hypotheses, one for each index of axis 0.

        Returns
        -------
        ndarray or None
            `first` × `second`, or None where no formula is known.

        Examples
        --------
        >>> thresholds = fe.concept_class("thresholds")
        >>> thresholds.hypothesis_distances(np.array([0.25]), np.array([0.5, 1.0])).tolist()
        [[0.25, 0.75]]
        """
        return None

    def input_distances(self, first: Points, second: Points) -> Floats | None:
        """Give the exact d(x, x′), the share of hypotheses on which two inputs differ.

        Parameters
        ----------
        first, second : ndarray
            Inputs, one for each index of axis 0.

        Returns
        -------
        ndarray or None
            `first` × `second`, or None where no formula is known.

        Examples
        --------
        >>> thresholds = fe.concept_class("thresholds")
        >>> thresholds.input_distances(np.array([0.25]), np.array([0.5, 1.0])).tolist()
        [[0.25, 0.75]]
        """
        return None

    def extreme_hypotheses(self) -> Points | None:
        """Name hypotheses near which the variance of distances is least, if a sample may miss them.

        Returns
        -------
        ndarray or None
            Hypotheses that the estimate of σ should try too, or None.

        Examples
        --------
        >>> fe.concept_class("intervals").extreme_hypotheses().tolist()  # the empty interval
        [[[0.0], [0.0]]]
        """
        return None

    def finite_support(self) -> Support | None:
        """Give the whole table, if the class is finite. Results are then exact.

        Returns
        -------
        Support or None
            The rows and columns that can be drawn, with their labels and weights. A point of such
            a class is its number. None for a class that can only be sampled.

        Examples
        --------
        >>> fe.concept_class("parity", bits=2).finite_support().labels.shape
        (4, 4)
        """
        return None

    def with_distributions(
        self, hypotheses: Sampler | None = None, inputs: Sampler | None = None
    ) -> "ConceptClass":
        """Keep the labels, and draw the hypotheses, the inputs or both in another way.

        Parameters
        ----------
        hypotheses, inputs : callable, optional
            `f(n, rng)`, which draws n points from `rng` alone.

        Returns
        -------
        ConceptClass
            A sampled class. What was stated for the old distributions is estimated afresh, though
            a built-in class's VC dimensions stay as upper bounds where no sampling can pass them.

        Examples
        --------
        >>> thresholds = fe.concept_class("thresholds")
        >>> skewed = thresholds.with_distributions(inputs=lambda n, rng: rng.random(n) ** 3)
        >>> thresholds.hebb_floor, skewed.hebb_floor
        (0.0, None)
        """
        return Redrawn(self, hypotheses, inputs)

    def with_noise(self, rate: float, seed: int = 0) -> "ConceptClass":
        """Flip each label with some chance, once and for all.

        A pair's flip is the same in every call and process, and independent of other pairs'.
        A point is known by its value, an object by what it holds, and a point of a table by its
        number, so that equal rows get different flips.

        Parameters
        ----------
        rate : float
            The chance, from 0 to 1. With one seed, a higher rate only adds flips.
        seed : int, default 0
            Another gives other flips. Noise added to a noisy class is new, whatever the seed.

        Returns
        -------
        ConceptClass
            It has the same points, and none of the facts that this class states. A `LabelMatrix`
            gives a `LabelMatrix`, and so stays exact. A rate of 0 gives the class itself.

        Examples
        --------
        >>> thresholds = fe.concept_class("thresholds")
        >>> noisy, points = thresholds.with_noise(0.1), np.linspace(0, 1, 500)
        >>> changed = noisy.labels(points, points) != thresholds.labels(points, points)
        >>> print(changed.mean().round(2), noisy.hebb_floor)
        0.1 None
        """
        rate, seed = real_number("rate", rate, 0, 1), whole_number("seed", seed, least=0)
        return self._with_flips(rate, seed) if rate else self

    def transposed(self) -> "ConceptClass":
        """Exchange the hypotheses and the inputs, which gives the dual problem.

        Returns
        -------
        ConceptClass
            It has the same σ and the same floor. A `LabelMatrix` gives a `LabelMatrix`.

        Examples
        --------
        >>> fe.LabelMatrix([[1, -1, 1]]).transposed()
        <LabelMatrix: 3 hypotheses × 1 inputs>
        """
        return Transposed(self)

    def save(self, path: str | Path) -> None:
        """Check the class, and write it to the file from which the workflow studies it.

        The file also holds the code of the running script, and of the modules beside that script.
        It is an intermediate result: make it again after an upgrade.

        Parameters
        ----------
        path : str or Path
            In a Snakemake rule, its output `results/concepts/NAME.pickle`.

        Returns
        -------
        None
            A class that breaks the contract, or cannot be pickled, raises ValueError instead.

        Examples
        --------
        >>> import pathlib, pickle, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     file = pathlib.Path(folder, "exam.pickle")
        ...     fe.LabelMatrix([[1, -1, 1]]).save(file)
        ...     pickle.loads(file.read_bytes())
        <LabelMatrix: 1 hypotheses × 3 inputs>
        """
        checked_class(self)
        Path(path).write_bytes(pickled_with_helpers(self))

    def _check_members(self) -> None:
        check_labels(self)
        check_distances(self)
        check_facts(self)

    def _example(self, side: Side) -> Points:
        """A sample of one point, which shows what the class's points look like."""
        return np.asarray(_sampler_of(self, side)(1, np.random.default_rng(0)))

    def _checked_points(
        self, side: Side, given: ArrayLike, prefix: str = "", example: Points | None = None
    ) -> Points:
        """What a caller gave as points of this class. Errors name `prefix` + `side`."""
        draw, single = _sampler_of(self, side), self._example(side) if example is None else example
        return checked_like_samples(prefix + side, given, single, draw, self._needs_finite_points)

    def _tiles(self, hypotheses: Points, inputs: Points) -> Tiles:
        """Any part of these points' labels. Work that all the parts need is done here, once."""
        return lambda rows, columns: self.packed_labels(hypotheses[rows], inputs[columns])

    def _with_flips(self, rate: float, seed: int) -> "ConceptClass":
        return Noisy(self, rate, seed)

    def _before_noise(self) -> "ConceptClass":
        """The class that `with_noise` was called on, if that made this one. Otherwise itself."""
        return self


class Wrapper(ConceptClass):
    made_by = ""  # the call that the user made on the original

    def __init__(self, original: ConceptClass) -> None:
        self.original = original
        self._needs_finite_points = original._needs_finite_points
        self._vc_bounds_any_points = vc_bounds_any_points(original)
        self._noise_layers = original._noise_layers


class Equivalent(Wrapper):
    """One with the original's labels and distributions, so that its facts still hold."""

    def __init_subclass__(cls) -> None:
        """A subclass replaces methods only to forward them, so no fact is voided."""

    @stated
    def vc_dimensions(self) -> tuple[int, int] | None:
        return self.original.vc_dimensions

    @stated
    def vc_is_exact(self) -> bool:
        return self.original.vc_is_exact

    @stated
    def metric_variance(self) -> float | None:
        return self.original.metric_variance

    @stated
    def hebb_floor(self) -> float | None:
        return self.original.hebb_floor

    @stated
    def _singular_values(self) -> Floats | None:
        return self.original._singular_values


class Transposed(Equivalent):
    """A class with its hypotheses and inputs exchanged (Definition 4)."""

    made_by = ".transposed()"

    @stated
    def vc_dimensions(self) -> tuple[int, int] | None:
        return None if (pair := self.original.vc_dimensions) is None else pair[::-1]

    def sample_hypotheses(self, n: int, rng: np.random.Generator) -> Points:
        return self.original.sample_inputs(n, rng)

    def sample_inputs(self, n: int, rng: np.random.Generator) -> Points:
        return self.original.sample_hypotheses(n, rng)

    def labels(self, hypotheses: Points, inputs: Points) -> Signs:
        # Through the packed labels, which a class may make much faster than the plain ones.
        return self.packed_labels(hypotheses, inputs).unpack()

    def packed_labels(self, hypotheses: Points, inputs: Points) -> PackedSigns:
        return self.original.packed_labels(inputs, hypotheses).transposed()

    def hypothesis_distances(self, first: Points, second: Points) -> Floats | None:
        return self.original.input_distances(first, second)

    def input_distances(self, first: Points, second: Points) -> Floats | None:
        return self.original.hypothesis_distances(first, second)

    def transposed(self) -> ConceptClass:
        return self.original  # with all that it states

    def _tiles(self, hypotheses: Points, inputs: Points) -> Tiles:
        tile = self.original._tiles(inputs, hypotheses)
        return lambda rows, columns: tile(columns, rows).transposed()


class Redrawn(Wrapper):
    """A class whose hypotheses or inputs are drawn in another way.

    Even a formula for distances is dropped, since it may hold only for the points drawn before.
    """

    made_by = ".with_distributions(…)"
    vc_is_exact = False  # the new sampling may reach fewer points

    def __init__(
        self, original: ConceptClass, hypotheses: Sampler | None, inputs: Sampler | None
    ) -> None:
        super().__init__(with_arrays(original))
        self._samplers: dict[Side, Sampler | None] = {"hypotheses": hypotheses, "inputs": inputs}
        if hypotheses is None and inputs is None:
            raise ValueError("with_distributions needs hypotheses=, inputs= or both")
        for side, sampler in self._samplers.items():
            if not (sampler is None or callable(sampler)):
                raise TypeError(
                    f"{side} must be a function f(n, rng) that draws n points, not "
                    f"{type(sampler).__name__}; LabelMatrix takes weights"
                )
            self._drawn(side, 8, np.random.default_rng(0))  # so that a mistake shows at once

    @stated
    def vc_dimensions(self) -> tuple[int, int] | None:
        still_bound = self._vc_bounds_any_points or self.original.finite_support() is not None
        return self.original.vc_dimensions if still_bound else None

    def sample_hypotheses(self, n: int, rng: np.random.Generator) -> Points:
        return self._drawn("hypotheses", n, rng)

    def sample_inputs(self, n: int, rng: np.random.Generator) -> Points:
        return self._drawn("inputs", n, rng)

    def labels(self, hypotheses: Points, inputs: Points) -> Signs:
        return self.original.labels(hypotheses, inputs)

    def packed_labels(self, hypotheses: Points, inputs: Points) -> PackedSigns:
        return self.original.packed_labels(hypotheses, inputs)

    def _drawn(self, side: Side, n: int, rng: np.random.Generator) -> Points:
        sampler = self._samplers[side]
        if sampler is None:
            return np.asarray(_sampler_of(self.original, side)(n, rng))
        return self.original._checked_points(side, sampler(n, rng), "the new ")


class Noisy(Wrapper):
    """A sampled class with some of its labels flipped."""

    made_by = ".with_noise(…)"

    def __init__(self, original: ConceptClass, rate: float, seed: int) -> None:
        super().__init__(clean := with_arrays(original))
        self.rate, self._seed = rate, seed
        self._noise_layers += 1
        rng = np.random.default_rng(1)
        hypotheses, inputs = clean.sample_hypotheses(16, rng), clean.sample_inputs(16, rng)
        self._spell_hypotheses = checked_speller(
            "hypotheses", clean.sample_hypotheses, lambda drawn: clean.labels(drawn, inputs)
        )
        self._spell_inputs = checked_speller(
            "inputs", clean.sample_inputs, lambda drawn: clean.labels(hypotheses, drawn).T
        )

    def sample_hypotheses(self, n: int, rng: np.random.Generator) -> Points:
        return self.original.sample_hypotheses(n, rng)

    def sample_inputs(self, n: int, rng: np.random.Generator) -> Points:
        return self.original.sample_inputs(n, rng)

    def labels(self, hypotheses: Points, inputs: Points) -> Signs:
        return self.packed_labels(hypotheses, inputs).unpack()

    def packed_labels(self, hypotheses: Points, inputs: Points) -> PackedSigns:
        return self._tiles(hypotheses, inputs)(slice(None), slice(None))

    def _tiles(self, hypotheses: Points, inputs: Points) -> Tiles:
        from faithful_embedding.signs.coins import flips

        salt = self._seed, self._noise_layers
        row_keys = keys_of(self._spell_hypotheses, hypotheses, "row", *salt)
        column_keys = keys_of(self._spell_inputs, inputs, "column", *salt)
        clean = self.original._tiles(hypotheses, inputs)

        def tile(rows: slice, columns: slice) -> PackedSigns:
            flipped = flips(row_keys[rows], column_keys[columns], self.rate)
            return PackedSigns(clean(rows, columns).words ^ flipped.words, flipped.length)

        return tile

    def _before_noise(self) -> ConceptClass:
        return self.original


class Listed(Equivalent):
    """A class that works with lists, given the arrays that the library slices and stores.

    Each of the original's methods gets its points as its own sampling gives them.
    """

    def __init__(
        self,
        original: ConceptClass,
        lists_hypotheses: bool = False,
        lists_inputs: bool = False,
        form: Form = list,
    ) -> None:
        super().__init__(original)
        self._lists_hypotheses, self._lists_inputs = lists_hypotheses, lists_inputs
        self._form, self.__doc__ = form, original.__doc__

    def sample_hypotheses(self, n: int, rng: np.random.Generator) -> Points:
        return as_points(self.original.sample_hypotheses(n, rng))

    def sample_inputs(self, n: int, rng: np.random.Generator) -> Points:
        return as_points(self.original.sample_inputs(n, rng))

    def labels(self, hypotheses: Points, inputs: Points) -> Signs:
        labels = np.asarray(
            self.original.labels(self._hypotheses(hypotheses), self._inputs(inputs))
        )
        return labels if labels.size else np.empty((len(hypotheses), len(inputs)), np.int8)

    def packed_labels(self, hypotheses: Points, inputs: Points) -> PackedSigns:
        return self.original.packed_labels(self._hypotheses(hypotheses), self._inputs(inputs))

    def hypothesis_distances(self, first: Points, second: Points) -> Floats | None:
        return _table(self.original.hypothesis_distances(*map(self._hypotheses, (first, second))))

    def input_distances(self, first: Points, second: Points) -> Floats | None:
        return _table(self.original.input_distances(*map(self._inputs, (first, second))))

    def extreme_hypotheses(self) -> Points | None:
        extremes = self.original.extreme_hypotheses()
        return None if extremes is None else as_points(extremes)

    def _hypotheses(self, points: Points) -> Any:
        return self._form(points) if self._lists_hypotheses else points

    def _inputs(self, points: Points) -> Any:
        return self._form(points) if self._lists_inputs else points


def with_arrays(concepts: ConceptClass) -> ConceptClass:
    """The class itself, unless it answers with lists."""
    if not isinstance(concepts, ConceptClass):
        raise TypeError(
            f"expected a ConceptClass instance, not {type(concepts).__name__}; "
            "for an array of labels, use LabelMatrix(array)"
        )
    rng = np.random.default_rng(0)
    points = concepts.sample_hypotheses(2, rng), concepts.sample_inputs(2, rng)
    lists_hypotheses, lists_inputs = (isinstance(side, LISTS) for side in points)
    if lists_hypotheses or lists_inputs:
        return Listed(concepts, lists_hypotheses, lists_inputs, form_for(concepts.labels, points))
    # A sample of another shape is the contract's to report, and `labels` may fail on it.
    is_sound = all(np.shape(side)[:1] == (2,) for side in points)
    return (
        Listed(concepts) if is_sound and isinstance(concepts.labels(*points), LISTS) else concepts
    )


def checked_class(given: ConceptClass) -> ConceptClass:
    """The class as the library uses it, once it is seen to keep the contract."""
    concepts = with_arrays(given)
    check_contract(concepts)
    return concepts


def check_contract(concepts: ConceptClass) -> None:
    try:
        concepts._check_members()
    except Breach as breach:
        member, problem = breach.args
        raise ValueError(f"{name_of(concepts)}.{member} {problem}") from None


def name_of(concepts: ConceptClass) -> str:
    """For messages: the name that the user knows."""
    if isinstance(concepts, Wrapper):
        return name_of(concepts.original) + concepts.made_by
    return type(concepts).__name__


def _sampler_of(concepts: ConceptClass, side: Side) -> Sampler:
    return concepts.sample_inputs if side == "inputs" else concepts.sample_hypotheses


def _table(distances: Any) -> Floats | None:
    return None if distances is None else np.asarray(distances, np.float64)
