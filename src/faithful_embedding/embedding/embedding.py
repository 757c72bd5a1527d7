"""The embedding as a user sees it."""

from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Self, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from faithful_embedding import migrations
from faithful_embedding.arrays import Points
from faithful_embedding.concepts.base import ConceptClass, checked_class, with_arrays
from faithful_embedding.concepts.points import Side
from faithful_embedding.embedding.basis import Basis, Size, shape_of
from faithful_embedding.embedding.hebb import check_size
from faithful_embedding.embedding.readouts.base import Readout, check_dense_size
from faithful_embedding.embedding.readouts.function import ReadoutFunction, name_of
from faithful_embedding.embedding.readouts.registry import ReadoutChoice
from faithful_embedding.embedding.readouts.ridge import RidgeReadout
from faithful_embedding.embedding.representation import direct_representation, dual_representation
from faithful_embedding.signs.packed import Signs

_LARGEST_BASIS_LABELS = 50_000
_MOST_KEPT_LABELS = 2**26  # 8 MB
# Child streams, so that test points drawn with the same seed are not the basis itself.
_BASIS_STREAM, _TUNING_STREAM = 1997, 1998


class Embedding:
    """Hypotheses and inputs as vectors of ±1, from which a read-out predicts their labels.

    A *basis* is some hypotheses h_j and some inputs x_i. A hypothesis is represented by its labels
    on the x_i, and an input by its labels under the h_j (Tishby and Troyansky, "Approximate
    Faithful Embedding in Learning"). `Embedding.draw` draws a basis at random.

    Parameters
    ----------
    concepts : ConceptClass
        The class that labels the points.
    basis_hypotheses, basis_inputs : array-like
        The h_j and the x_i, one for each index of axis 0.

    Attributes
    ----------
    basis_hypotheses, basis_inputs : ndarray
        The points of the basis.
    basis_labels : ndarray of int8
        The matrix U, with `U[j, i]` = h_j(x_i).
    tuned_penalty : float
        The λ that the ridge read-out takes if it is given none.

    Examples
    --------
    >>> embedding = fe.Embedding(fe.concept_class("thresholds"), [0.2, 0.6], [0.1, 0.5, 0.9])
    >>> embedding.basis_labels.tolist()
    [[-1, 1, 1], [-1, -1, 1]]
    """

    def __init__(
        self, concepts: ConceptClass, basis_hypotheses: ArrayLike, basis_inputs: ArrayLike
    ) -> None:
        self._concepts = concepts = with_arrays(concepts)
        self._prepared: dict[str, tuple[ReadoutChoice, Readout]] = {}
        # Copies, since what is kept of U must not outlive a change to the caller's arrays.
        self.basis_hypotheses, self.basis_inputs = sides = (
            concepts._checked_points("hypotheses", basis_hypotheses, "basis_").copy(),
            concepts._checked_points("inputs", basis_inputs, "basis_").copy(),
        )
        if not all(map(len, sides)):
            raise ValueError("a basis needs at least one hypothesis and one input")
        check_size(max(map(len, sides)))
        finite = concepts.finite_support() is not None
        self._basis = Basis.counted(*map(np.bincount, sides)) if finite else Basis(*sides)

    @classmethod
    def draw(cls, concepts: ConceptClass, size: Size, seed: int | None = 0) -> Self:
        """Make an embedding on a random basis.

        Parameters
        ----------
        concepts : ConceptClass
            The class to draw from.
        size : int or (int, int)
            The numbers of hypotheses and of inputs. One number, M, stands for both.
        seed : int or None, default 0
            The same seed gives the same basis, and None a fresh one.

        Returns
        -------
        Embedding
            The embedding on that basis.

        Examples
        --------
        >>> fe.Embedding.draw(fe.concept_class("intervals"), size=100).basis_labels.shape
        (100, 100)
        >>> fe.Embedding.draw(fe.concept_class("intervals"), size=(20, 500)).basis_labels.shape
        (20, 500)
        """
        check_size(max(shape_of(size)))
        concepts = checked_class(concepts)
        drawn = cls.__new__(cls)
        drawn._concepts, drawn._prepared = concepts, {}
        drawn._basis = Basis.draw(concepts, size, _stream(seed, _BASIS_STREAM))
        return drawn

    # A drawn basis of a finite class is kept as counts, and is spelt out only if asked for.
    @cached_property
    def basis_hypotheses(self) -> Points:
        """The basis hypotheses h_j."""
        return np.repeat(self._basis.hypotheses, self._basis.hypothesis_weights, axis=0)

    @cached_property
    def basis_inputs(self) -> Points:
        """The basis inputs x_i."""
        return np.repeat(self._basis.inputs, self._basis.input_weights, axis=0)

    @property
    def basis_labels(self) -> Signs:
        """U as int8, with `U[j, i]` = h_j(x_i). It is made anew each time."""
        rows, columns = self._basis.shape
        if rows * columns > _LARGEST_BASIS_LABELS**2:
            raise ValueError(
                f"U has {rows:,} × {columns:,} labels, which take {rows * columns / 1e9:,.1f} GB; "
                f"the limit is {_LARGEST_BASIS_LABELS:,} × {_LARGEST_BASIS_LABELS:,}"
            )
        return Basis(self.basis_hypotheses, self.basis_inputs).labels(self._concepts).unpack()

    @cached_property
    def tuned_penalty(self) -> float:
        """The λ that the ridge read-out takes if it is given none.

        It is chosen to predict the labels of U, each with its row and its column left out. Of a
        repeated point one copy is left out, as the points to be scored may then be repeats too.
        """
        readout = self._prepare(ReadoutChoice("ridge"))[1]
        assert isinstance(readout, RidgeReadout)
        return readout.penalty

    def direct(self, hypotheses: ArrayLike) -> Signs:
        """Represent hypotheses by their labels on the basis inputs.

        Parameters
        ----------
        hypotheses : array-like
            One for each index of axis 0.

        Returns
        -------
        ndarray of int8
            A row of ±1 for each hypothesis, with a column for each basis input.

        Examples
        --------
        >>> embedding = fe.Embedding(fe.concept_class("thresholds"), [0.2, 0.6], [0.1, 0.5, 0.9])
        >>> embedding.direct([0.3]).tolist()
        [[-1, 1, 1]]
        """
        points = self._checked("hypotheses", hypotheses)
        return direct_representation(self._concepts, points, self.basis_inputs).unpack()

    def dual(self, inputs: ArrayLike) -> Signs:
        """Represent inputs by their labels under the basis hypotheses.

        Parameters
        ----------
        inputs : array-like
            One for each index of axis 0.

        Returns
        -------
        ndarray of int8
            A row of ±1 for each input, with a column for each basis hypothesis.

        Examples
        --------
        >>> embedding = fe.Embedding(fe.concept_class("thresholds"), [0.2, 0.6], [0.1, 0.5, 0.9])
        >>> embedding.dual([0.4]).tolist()
        [[1, -1]]
        """
        points = self._checked("inputs", inputs)
        return dual_representation(self._concepts, points, self.basis_hypotheses).unpack()

    def scores(
        self,
        hypotheses: ArrayLike,
        inputs: ArrayLike,
        readout: str | ReadoutFunction = "hebb",
        **options: object,
    ) -> NDArray[Any]:
        """Predict h(x) for every pair, from the two representations alone.

        Let d = (h(x_1), …, h(x_M)) be h's direct representation, e = (h_1(x), …, h_M(x)) x's dual
        one, and U[j, i] = h_j(x_i). The Hebb rule (Eq. 9 of the reference) scores::

            S(h, x) = dᵀ Uᵀ e = Σ_i Σ_j h(x_i)·h_j(x_i)·h_j(x)

        Ridge puts a regularised inverse of U in the place of Uᵀ::

            S(h, x) = dᵀ (UᵀU + λI)⁻¹ Uᵀ e

        Parameters
        ----------
        hypotheses, inputs : array-like
            The points, one for each index of axis 0.
        readout : str or callable, default "hebb"
            A name from the table in docs/library.md, such as "ridge", or your own
            `f(U, direct, dual, **options)`. That gets float64 arrays, with a row of `direct` for
            each hypothesis and a row of `dual` for each input, and returns the scores.
        **options
            Passed to the read-out.

        Returns
        -------
        ndarray
            Hypotheses × inputs. The sign of a score is the predicted label, and 0 is no answer.

        References
        ----------
        Tishby and Troyansky, "Approximate Faithful Embedding in Learning" (1997).

        Examples
        --------
        >>> embedding = fe.Embedding(fe.concept_class("thresholds"), [0.2, 0.6], [0.1, 0.5, 0.9])
        >>> embedding.scores([0.3], [0.0, 0.4]).tolist()
        [[-4, 2]]
        >>> embedding.scores([0.3], [0.0, 0.4], lambda U, h, x: h @ U.T @ x.T).tolist()
        [[-4.0, 2.0]]
        """
        choice = ReadoutChoice(readout, options)
        hypotheses = self._checked("hypotheses", hypotheses)
        inputs = self._checked("inputs", inputs)
        basis, prepared = self._prepare(choice)
        return prepared.scores(
            direct_representation(self._concepts, hypotheses, basis.inputs),
            dual_representation(self._concepts, inputs, basis.hypotheses),
        )

    def __getstate__(self) -> dict[str, Any]:
        """Without what is quick to make again. A sampled point may not even be picklable."""
        state = {name: value for name, value in vars(self).items() if name != "_examples"}
        costly = {name: kept for name, kept in self._prepared.items() if kept[1].is_costly}
        return state | {"_basis": replace(self._basis, held_labels=None), "_prepared": costly}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(migrations.embedding_state(state))

    @cached_property
    def _examples(self) -> dict[Side, Points]:
        """Drawn once, since a user's sampler may be slow."""
        return {side: self._concepts._example(side) for side in get_args(Side)}

    def _checked(self, side: Side, given: ArrayLike) -> Points:
        return self._concepts._checked_points(side, given, example=self._examples[side])

    def _prepare(self, choice: ReadoutChoice) -> tuple[Basis, Readout]:
        """A built-in read-out is kept, with its factorisation, until its options change."""
        rng = partial(_stream, 0, _TUNING_STREAM)
        if callable(choice.readout):  # it sees the points in the order of `basis_labels`
            check_dense_size(name_of(choice.readout), *self._basis.shape)
            in_order = Basis(self.basis_hypotheses, self.basis_inputs)
            return in_order, choice.prepare(self._concepts, in_order, rng())
        kept = self._prepared.get(choice.readout)
        if kept is None or kept[0] != choice:
            kept = choice, choice.prepare(self._concepts, self._basis, rng())
            self._prepared[choice.readout] = kept
        elif not kept[1].is_costly:  # it reads U in every call, and more calls are likely
            self._basis = self._basis.holding_labels(self._concepts, _MOST_KEPT_LABELS)
            kept[1].basis = self._basis
        return self._basis, kept[1]


def _stream(seed: int | None, purpose: int) -> np.random.Generator:
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(purpose,)))
