"""Will the Hebb rule work for this class, and at what size?"""

import html
import math
import pickle
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.concepts.options import whole_number
from faithful_embedding.embedding.advice import Advice, HebbCurve
from faithful_embedding.embedding.diagnosis_text import advice_sentence, survey_lines
from faithful_embedding.embedding.evidence import Status
from faithful_embedding.embedding.fresh_bases import FreshBases
from faithful_embedding.embedding.survey import LARGEST_PILOT, PILOT_SIZE, Survey, survey

_REPORTED_ERRORS = (0.1, 0.05, 0.01)


def diagnose(cls: ConceptClass, seed: int | None = 0, pilot_size: int = PILOT_SIZE) -> "Diagnosis":
    """Find out whether the Hebb rule works for a class, and at what size.

    Parameters
    ----------
    cls : ConceptClass
        The class. A `LabelMatrix` is worked out exactly, and any other by sampling.
    seed : int or None, default 0
        For the sampling.
    pilot_size : int, default 16384
        The size of the basis that estimates a sampled class's margins, from 64 to 1,000,000. Four
        times the size halves the doubt about the floor, and takes up to 16 times as long.

    Returns
    -------
    Diagnosis
        What was found. Print it for plain words.

    Examples
    --------
    >>> fe.diagnose(fe.concept_class("conjunctions")).floor == 39 / 256
    True
    """
    pilot_size = whole_number("pilot_size", pilot_size, least=64, most=LARGEST_PILOT)
    rng = np.random.default_rng(seed)
    surveyed = survey(cls, rng, pilot_size)
    return Diagnosis(surveyed, FreshBases(cls, int(rng.integers(2**63)), pilot_size // 4))


@dataclass(frozen=True, repr=False, eq=False)
class Diagnosis:
    """What `diagnose` found. Print it for plain words. Only `diagnose` makes one.

    A figure that may be 0 has a status: "zero" and "positive" are shown to be so, and
    "unresolved" means that we cannot tell.

    Examples
    --------
    >>> diagnosis = fe.diagnose(fe.concept_class("conjunctions"))
    >>> isinstance(diagnosis, fe.Diagnosis), diagnosis.floor_status
    (True, 'positive')
    """

    _survey: Survey
    _fresh: FreshBases | None = None

    @property
    def metric_variance(self) -> float:
        """σ. For a sampled class that does not state it, an upper estimate."""
        return self._survey.variance.measured

    @property
    def metric_variance_status(self) -> Status:
        """Whether σ is shown to be 0, is shown to be positive, or is unresolved."""
        return self._survey.variance_status

    @property
    def informative(self) -> bool:
        """Whether the distances are shown to vary from every point tried (Definition 7)."""
        return self._survey.variance.low > 0

    @property
    def floor(self) -> float:
        """Pr[μ < 0]: the share of labels that the Hebb rule gets wrong as M grows without bound.

        It is a limit, and a small M may do better. If it is unresolved, this is only a guess.
        """
        return self._survey.floor.measured

    @property
    def floor_interval(self) -> tuple[float, float]:
        """Confidence limits for the floor, and for `limiting_error` too if the class is sampled."""
        return self._survey.floor.low, self._survey.floor.high

    @property
    def floor_status(self) -> Status:
        """Whether the floor is shown to be 0, is shown to be positive, or is unresolved."""
        return self._survey.floor.status

    @property
    def ties(self) -> float:
        """Pr[μ = 0]. Half of these labels stay wrong too. It is NaN if a sample cannot tell."""
        return self._survey.tied.measured

    @property
    def limiting_error(self) -> float:
        """The Hebb rule's error as M grows without bound: the floor, and half of the ties."""
        return self._survey.limiting_error.measured

    @property
    def vc_dimensions(self) -> tuple[int, int]:
        """The VC dimensions of the hypotheses and of the inputs."""
        return self._survey.dimensions.direct, self._survey.dimensions.dual

    @property
    def extrapolates_past(self) -> float:
        """The M beyond which predictions assume that the error above the floor falls as 1/√M."""
        return self._curve.reach

    def predicted_error(self, size: int) -> float:
        """Predict the Hebb rule's mean error.

        Parameters
        ----------
        size : int
            M, the size of the basis. Past `extrapolates_past` the answer leans on `floor`, and is
            as uncertain as that.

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
        return self._curve.predicted(float(size))

    def size_for(self, error: float) -> int | None:
        """Find about the least M at which the mean error is shown to be about `error` or less.

        Parameters
        ----------
        error : float
            The share of wrong labels to allow, between 0 and 1.

        Returns
        -------
        int or None
            M. None means either that there is none or that we cannot tell: `advice` says which.

        Examples
        --------
        >>> 64 < fe.diagnose(fe.concept_class("parity")).size_for(0.05) < 128
        True
        """
        return self._advice(error).size

    def advice(self, error: float) -> str:
        """Say in words which M gives this error, or why none is advised.

        Parameters
        ----------
        error : float
            The share of wrong labels to allow, between 0 and 1.

        Returns
        -------
        str
            An M, or that no M is enough, or that we cannot tell and what would tell more.

        Examples
        --------
        >>> fe.diagnose(fe.concept_class("conjunctions")).advice(0.05)
        'no M is enough for the Hebb rule; try the ridge read-out'
        """
        return advice_sentence(self._survey, error, self._advice(error))

    def as_dict(self) -> dict[str, object]:
        """Give the findings as plain values.

        Returns
        -------
        dict
            Fit for JSON, with None for what is not known. docs/library.md lists the keys.

        Examples
        --------
        >>> fe.diagnose(fe.concept_class("parity")).as_dict()["floor_status"]
        'zero'
        """
        hypotheses, inputs = self._survey.shape or (None, None)
        tied = self._survey.tied
        advice = {str(error): self._advice(error) for error in _REPORTED_ERRORS}
        return {
            "hypotheses": hypotheses,
            "inputs": inputs,
            "vc_dimensions": list(self.vc_dimensions),
            "vc_status": self._survey.dimensions.status,
            "metric_variance": self.metric_variance,
            "metric_variance_is_exact": self._survey.variance.is_exact,
            "metric_variance_status": self.metric_variance_status,
            "informative": self.informative,
            "floor": self.floor,
            "floor_interval": list(self.floor_interval),
            "floor_status": self.floor_status,
            "ties": None if math.isnan(tied.measured) else tied.measured,
            "ties_interval": [tied.low, tied.high],
            "ties_status": tied.status,
            "size_for_error": {error: each.size for error, each in advice.items()},
            "size_status": {error: each.status for error, each in advice.items()},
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

    def __getstate__(self) -> dict[str, Any]:
        """A diagnosis pickles even if its class does not. The copy can then draw no bases."""
        try:
            pickle.dumps(self._fresh)
        except (AttributeError, TypeError, pickle.PicklingError):
            return {"_survey": self._survey, "_advised": self._advised}
        return vars(self)

    def _lines(self) -> list[tuple[str, str]]:
        advice = [(f"For error {error:.0%}", self.advice(error)) for error in _REPORTED_ERRORS]
        return [*survey_lines(self._survey), *advice]

    @property
    def _curve(self) -> HebbCurve:
        return HebbCurve(self._survey, self._fresh)

    @cached_property
    def _advised(self) -> dict[float, Advice]:
        return {}

    def _advice(self, error: float) -> Advice:
        if not 0 < error < 1:
            raise ValueError(f"error must lie between 0 and 1, not {error!r}")
        if (target := float(error)) not in self._advised:
            self._advised[target] = self._curve.advise(target)
        return self._advised[target]
