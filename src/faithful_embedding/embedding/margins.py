"""Limit margins μ(h, x) = h(x)·E[S]/M², and what they say of the Hebb rule at any M."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from faithful_embedding.concepts.base import Floats
from faithful_embedding.embedding.evidence import Evidence
from faithful_embedding.embedding.shares import share_of_pairs

_SIGNIFICANT = 3.0  # standard errors


@dataclass(frozen=True)
class Margins:
    """μ on a table of pairs, with a = 4·E ρ²(h, ·) for a row and b = 4·E ρ²(x, ·) for a column."""

    values: Floats
    a: Floats
    b: Floats
    pilot_size: int  # the size of the basis that estimated μ, or 0 where μ is exact
    whole: bool = False  # whether the table holds every pair of a finite class

    def variance(self, size: float) -> Floats:
        """Var(S/M²) = ((M − 1)(a + b − 2μ²) + 1 − μ²)/M²."""
        squared = self.values**2
        first_order = (np.add.outer(self.a, self.b) - 2 * squared).clip(min=0)
        return np.asarray(((size - 1) * first_order + 1 - squared) / size**2)

    def share_below(self, threshold: float) -> Evidence:
        """Pr[μ < threshold]. The limits leave out all pairs that the pilot cannot call."""
        reach = _SIGNIFICANT * np.sqrt(self._pilot_variance())
        surely, possibly = (
            share_of_pairs(self.values + shift < threshold, whole=False)
            for shift in (reach, -reach)
        )
        low = max(0.0, surely.low - float(ndtr(-_SIGNIFICANT)))  # less the false alarms to expect
        # The pilot's noise biases the plain share by an amount proportional to that noise, so
        # extrapolate to none from the share at twice the noise.
        noisier = self._share_with_noise(threshold, 3 * self._pilot_variance())
        estimate = 2 * float((self.values < threshold).mean()) - noisier
        return Evidence(min(max(estimate, low), possibly.high), low, possibly.high)

    def predicted_error(self, size: float) -> float:
        """E Φ(−μ/sd), less the noise that μ already carries. It needs M ≤ pilot_size/4."""
        # S moves in steps of 2, and at an even M it can be 0, which is an error: so ask for S < 1.
        threshold = 1 / size**2 if size % 2 == 0 else 0
        return self._share_with_noise(threshold, self.variance(size) - self._pilot_variance())

    def error_bound(self, sizes: Floats) -> tuple[Floats, Floats]:
        """Limits for the margin bound, the least over τ of Pr[μ ≤ τ] + exp(−Mτ²/2), at each M."""
        taus = np.geomspace(1e-4, 1, 160)
        shares = np.array([share_of_pairs(self.values <= tau, self.whole, 3) for tau in taus])
        tails = np.exp(-np.outer(sizes, taus**2) / 2)
        low, high = ((limit + tails).min(axis=1).clip(max=1) for limit in shares.T[1:])
        return low, high

    def _pilot_variance(self) -> Floats:
        return self.variance(self.pilot_size) if self.pilot_size else np.zeros(1)

    def _share_with_noise(self, threshold: float, variance: Floats) -> float:
        spread = np.sqrt(variance.clip(min=np.finfo(float).tiny))
        return float(ndtr((threshold - self.values) / spread).mean())
