"""The slides' magic kernel, which tells nothing to anyone who cannot sample from D."""

import math
from fractions import Fraction

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import faithful_embedding as fe
from faithful_embedding.arrays import Floats
from faithful_embedding.diagnosis.evidence import Evidence
from faithful_embedding.kernels.margins import best_margin
from faithful_replication.claims import units
from faithful_replication.claims.bbv.sweeps import ROUNDING, sampled_rate
from faithful_replication.claims.claim import Claim
from faithful_replication.claims.findings import Findings, Settings
from faithful_replication.claims.verdict import Verdict, decide
from faithful_replication.descriptions import Table

CLAIM = Claim(
    "bbv.lower-bound",
    "Without samples, a black-box kernel gives nothing",
    figure="lower-bound",
    reading_figures={"one-landmark": "blind-landmarks"},
    place=130,
)

Inputs = NDArray[np.int64]

_BITS = (4, 8, 12, 16)
_LEARNING_BITS = 12


class MagicKernel:
    """A random X′ of 2^(n/2) inputs with random labels. An input is an n-bit integer."""

    def __init__(self, bits: int, rng: np.random.Generator) -> None:
        self.support = rng.choice(2**bits, 2 ** (bits // 2), replace=False)
        self.labels = rng.choice([-1.0, 1.0], len(self.support))
        self._sides = np.zeros(2**bits)
        self._sides[self.support] = self.labels

    def phi(self, inputs: Inputs) -> Floats:
        """(1, 0) outside X′, and (−½, ±√3/2) inside."""
        sides = self._sides[inputs]
        return np.column_stack([np.where(sides == 0, 1, -0.5), sides * math.sqrt(3) / 2])

    def __call__(self, first: Inputs, second: Inputs) -> Floats:
        return self.phi(first) @ self.phi(second).T


def telling_probability(bits: int, pairs: int) -> Fraction:
    """Pr[K ≠ 1 on one of q disjoint pairs]. K = 1 outside X′, and inside it on equal labels."""
    inputs, support = 2**bits, 2 ** (bits // 2)
    silent = sum(
        Fraction(math.comb(pairs, inside), 2**inside)
        * math.comb(inputs - 2 * pairs, support - 2 * inside)
        for inside in range(min(pairs, support // 2) + 1)
    )
    return 1 - Fraction(silent) / math.comb(inputs, support)


def union_bound(bits: int, pairs: int) -> Fraction:
    return Fraction(2 * pairs, 2 ** (bits // 2))


def blind_pairs(trials: int, rng: np.random.Generator) -> pd.DataFrame:
    """Ask about the pairs (0, 1), (2, 3) …; as X′ is random, no other disjoint pairs do better."""
    rows = []
    for bits in _BITS:
        most = 2 ** (bits // 2)
        images = np.array([MagicKernel(bits, rng).phi(np.arange(2 * most)) for _ in range(trials)])
        telling = abs((images[:, ::2] * images[:, 1::2]).sum(axis=2) - 1) > ROUNDING
        rows += [
            {
                "bits": bits,
                "pairs": pairs,
                "exact": float(telling_probability(bits, pairs)),
                "bound": float(union_bound(bits, pairs)),
            }
            | sampled_rate(telling[:, :pairs].any(axis=1))._asdict()
            for pairs in (2**power for power in range(bits // 2 + 1))
        ]
    return pd.DataFrame(rows)


def features_on_support(kernel: MagicKernel, landmarks: Inputs) -> Floats:
    mapping = fe.KernelFeatures(kernel, mapping=1, landmarks=landmarks)
    return np.asarray(mapping.fit(landmarks).transform(kernel.support))


def held_out_error(kernel: MagicKernel, landmarks: Inputs) -> float:
    """Fit least squares on half of X′, and test it on the other half."""
    features = features_on_support(kernel, np.unique(landmarks))
    separator = np.linalg.lstsq(features[::2], kernel.labels[::2])[0]
    return float(np.mean((features[1::2] @ separator > 0) != (kernel.labels[1::2] > 0)))


def learning(trials: int, rng: np.random.Generator) -> pd.DataFrame:
    rows = []
    for _ in range(trials):
        kernel = MagicKernel(_LEARNING_BITS, rng)
        for source, pool in {
            "blind": np.arange(2**_LEARNING_BITS),
            "from D": kernel.support,
        }.items():
            rows += [
                (source, size, held_out_error(kernel, rng.choice(pool, size)))
                for size in (1, 4, 16, 64, 128, 256)
            ]
    return pd.DataFrame(rows, columns=["source", "landmarks", "error"]).assign(bits=_LEARNING_BITS)


def check_kernel(kernel: MagicKernel) -> list[Verdict]:
    """The kernel is good, and any one sample from D is enough to use it."""
    margin = best_margin(kernel.phi(kernel.support), kernel.labels)
    scores = features_on_support(kernel, kernel.support) * kernel.labels
    worst = (scores * kernel.labels[:, None] <= 0).mean(axis=0).max()
    return [
        decide(
            CLAIM,
            "magic-kernel/margin",
            Evidence.exact(margin),
            ">=",
            math.sqrt(3) / 2 - ROUNDING,
            "The figure is the best margin in the kernel's own feature space. The bound is √3/2.",
            unit="margin",
        ),
        decide(
            CLAIM,
            "magic-kernel/one-landmark",
            Evidence.exact(worst),
            "<=",
            0,
            "One sampled point z gives the predictor c(z)·K(x,z). The figure is its error, for "
            f"the worst of the {len(kernel.support)} points z of X′.",
            unit="share of inputs wrong",
        ),
    ]


def run(settings: Settings, rng: np.random.Generator) -> Findings:
    pairs = blind_pairs(settings.repeats(2000), rng)
    detail = (
        "Suppose that we ask the kernel about q disjoint pairs, chosen without a sample. The "
        "figure is the exact chance that some answer is not 1, divided by 2q/2^(n/2). We give the "
        f"largest of {len(pairs)} settings, with n up to {max(_BITS)}."
    )
    share = Evidence.exact((pairs.exact / pairs.bound).max())
    verdicts = [
        decide(
            CLAIM, "magic-kernel/blind-pairs", share, "<=", 1, detail, unit=units.RATIO_TO_BOUND
        ),
        *check_kernel(MagicKernel(max(_BITS), rng)),
    ]
    return Findings(verdicts, {"pairs": pairs, "learning": learning(settings.repeats(60), rng)})


TABLES = {
    "pairs": Table(
        'Length of input and number of pairs put to the slides\' "magic" kernel, without '
        "seeing any data",
        {
            "bits": "n, the bits in an input",
            "pairs": "q, the number of disjoint pairs of inputs asked about",
            "exact": "the exact chance that some answer is not 1, and so tells something",
            "bound": "the union bound on that chance, 2q/√(2ⁿ); it can exceed 1",
            "measured, low, high": (
                "the share of random kernels on which it happened, and its limits"
            ),
        },
    ),
    "learning": Table(
        "Random kernel, source of landmarks and number of them",
        {
            "source": (
                "`blind` if the landmarks are drawn from all inputs, or `from D` if from the "
                "data's distribution"
            ),
            "landmarks": "how many were drawn, with repeats",
            "error": (
                "the error of least squares on mapping 1, fitted on half of the data and tested "
                "on the rest"
            ),
            "bits": "the bits in an input",
        },
    ),
}
