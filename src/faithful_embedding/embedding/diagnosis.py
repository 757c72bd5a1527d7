"""Will the Hebb rule work for this class, and at what size?"""

import html
import math
from dataclasses import dataclass

import numpy as np

from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.embedding.survey import (
    Survey,
    survey,
)

_REPORTED_ERRORS = (0.1, 0.05, 0.01)
_LARGEST_SIZE = 2**62


def diagnose(cls: ConceptClass, seed: int | None = 0) -> "Diagnosis":
    """Find out whether the Hebb rule works for a class, and at what size.

    Parameters
    ----------
    cls : ConceptClass
        The class. A `LabelMatrix` is worked out exactly, and any other by sampling.
    seed : int or None, default 0
        For the sampling.

    Returns
    -------
    Diagnosis
        What was found. Print it for plain words.

    Examples
    --------
    >>> fe.diagnose(fe.concept_class("conjunctions")).floor == 39 / 256
    True
    """
    return Diagnosis(survey(cls, np.random.default_rng(seed)))


@dataclass(frozen=True, repr=False, eq=False)
class Diagnosis:
    """What `diagnose` found. Print it for plain words. Only `diagnose` makes one.

    Examples
    --------
    >>> diagnosis = fe.diagnose(fe.concept_class("conjunctions"))
    >>> isinstance(diagnosis, fe.Diagnosis), diagnosis.vc_dimensions
    (True, (4, 4))
    """

    _survey: Survey

    @property
    def metric_variance(self) -> float:
        """σ. For a sampled class that does not state it, an upper estimate."""
        return self._survey.variance.measured

    @property
    def informative(self) -> bool:
        """Whether σ is shown to be positive: all that one class can show of Definition 7."""
        return self._survey.variance.low > 0

    @property
    def floor(self) -> float:
        """Pr[μ < 0]: the share of labels that the Hebb rule gets wrong however large M is."""
        return self._survey.floor.measured

    @property
    def floor_interval(self) -> tuple[float, float]:
        """The floor's confidence limits, which are equal for a finite class."""
        return self._survey.floor.low, self._survey.floor.high

    @property
    def ties(self) -> float:
        """Pr[μ = 0], known for a finite class only. Half of these labels stay wrong too."""
        return self._survey.ties

    @property
    def limiting_error(self) -> float:
        """The Hebb rule's error as M grows without bound: the floor, and half of the ties."""
        return self.floor + self.ties / 2

    @property
    def vc_dimensions(self) -> tuple[int, int]:
        """The VC dimensions of the hypotheses and of the inputs."""
        return self._survey.dimensions.direct, self._survey.dimensions.dual

    @property
    def extrapolates_past(self) -> float:
        """The M beyond which predictions assume that the error above the floor falls as 1/√M."""
        return self._survey.margins.pilot_size / 4 or math.inf

    def predicted_error(self, size: int) -> float:
        """Predict the Hebb rule's mean error.

        Parameters
        ----------
        size : int
            M, the size of the basis.

        Returns
        -------
        float
            The share of wrong labels, on average over bases.

        Examples
        --------
        >>> round(fe.diagnose(fe.concept_class("conjunctions")).predicted_error(10**6), 2)
        0.15
        """
        if not size >= 1:
            raise ValueError(f"size must be at least 1, not {size!r}")
        reach = min(float(size), self.extrapolates_past)
        error = self._survey.margins.predicted_error(reach)
        return self.floor + (error - self.floor) * math.sqrt(reach / size)

    def size_for(self, error: float) -> int | None:
        """Find about the least M whose predicted error is at most `error`.

        Parameters
        ----------
        error : float
            The share of wrong labels to allow, between 0 and 1.

        Returns
        -------
        int or None
            M, or None if there is none.

        Examples
        --------
        >>> 64 < fe.diagnose(fe.concept_class("parity")).size_for(0.05) < 128
        True
        """
        if not 0 < error < 1:
            raise ValueError(f"error must lie between 0 and 1, not {error!r}")
        if error <= self.limiting_error:
            return None
        low, high = 0, 1
        while self.predicted_error(high) > error:
            if high >= _LARGEST_SIZE:
                return None
            low, high = high, 8 * high
        while high - low > max(1, high // 100):
            middle = (low + high) // 2
            low, high = (middle, high) if self.predicted_error(middle) > error else (low, middle)
        return high

    def as_dict(self) -> dict[str, object]:
        """Give the findings as plain values.

        Returns
        -------
        dict
            Fit for JSON. docs/library.md lists the keys.

        Examples
        --------
        >>> fe.diagnose(fe.concept_class("parity")).as_dict()["floor"]
        0.0
        """
        hypotheses, inputs = self._survey.shape or (None, None)
        return {
            "hypotheses": hypotheses,
            "inputs": inputs,
            "vc_dimensions": list(self.vc_dimensions),
            "vc_status": self._survey.dimensions.status,
            "metric_variance": self.metric_variance,
            "metric_variance_is_exact": self._survey.variance.is_exact,
            "informative": self.informative,
            "floor": self.floor,
            "floor_interval": list(self.floor_interval),
            "ties": self.ties,
            "size_for_error": {str(error): self.size_for(error) for error in _REPORTED_ERRORS},
        }

    def __repr__(self) -> str:
        return "\n".join(f"{topic + ':':<19}{finding}" for topic, finding in self._lines())

    def _repr_html_(self) -> str:
        cell = 'style="text-align:left"'
        rows = (
            f"<tr><th {cell}>{html.escape(topic)}</th><td {cell}>{html.escape(finding)}</td></tr>"
            for topic, finding in self._lines()
        )
        return f"<table>{''.join(rows)}</table>"

    def _lines(self) -> list[tuple[str, str]]:
        low, high = self.floor_interval
        if self._survey.shape:
            kind = "{:,} hypotheses × {:,} inputs, computed exactly".format(*self._survey.shape)
            floor = f"{self.floor:.2%} of labels stay wrong at any M"
        else:
            kind = f"sampled, with a pilot basis of size {self._survey.margins.pilot_size:,}"
            seen = f"about {self.floor:.1%} of labels stay wrong at any M" if low else "none found"
            floor = f"{seen} (between {low:.1%} and {high:.1%})"
        if self.ties:
            floor += f", and half of the {self.ties:.2%} that tie"
        exact = self._survey.variance.is_exact
        answer = "yes" if self.informative else "no" if exact else "not shown"
        direct, dual = self.vc_dimensions
        return [
            ("Class", kind),
            ("VC dimensions", f"{direct} direct, {dual} dual ({self._survey.dimensions.status})"),
            (
                "Metric variance",
                f"σ = {self.metric_variance:.4g}{'' if exact else ' (upper estimate)'}",
            ),
            ("Informative", f"{answer}, if σ > 0 is all that is asked (Definition 7 asks more)"),
            ("Hebb's floor", floor),
            *((f"For error {error:.0%}", self._advice(error)) for error in _REPORTED_ERRORS),
        ]

    def _advice(self, error: float) -> str:
        size = self.size_for(error)
        if size is None:
            return "no M is enough for the Hebb rule; try the ridge read-out"
        return f"M ≈ {size:,}{' (extrapolated)' if size > self.extrapolates_past else ''}"
