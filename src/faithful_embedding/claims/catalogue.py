"""Every claim that the replication decides, in the order of the report."""

from dataclasses import dataclass

SOURCES = {
    "tt": "Tishby and Troyansky",
    "bbv": "Balcan, Blum and Vempala",
    "new": "Our additions",
}
WITHOUT_CLAUSE = "Without Definition 7's last clause."


@dataclass(frozen=True)
class Claim:
    statement: str
    has_bound: bool = True  # a claim with no bound to test is only ever `measured`
    without_clause: bool = False  # it speaks of informative classes, and no class meets the clause


CLAIMS = {
    "tt.proposition-1": Claim("Both distances are pseudo-metrics"),
    "tt.learnability": Claim("Finite VC dimension makes the direct and dual problems learnable"),
    "tt.theorem-3": Claim("Each VC dimension is at most 2 to the power of the other"),
    "tt.dual-dimension": Claim("Natural classes have close VC dimensions", has_bound=False),
    "tt.theorem-4": Claim("A map that keeps every label is an approximate isometry"),
    "tt.definition-7": Claim("The metric variance σ is positive", without_clause=True),
    "tt.definition-7-subsets": Claim("The variance bound survives restriction to any subset"),
    "tt.lemma-6": Claim("A vote weighted by the exact ρ errs below ε", without_clause=True),
    "tt.lemma-7": Claim("M inputs estimate 2ρ to within ε"),
    "tt.lemma-8": Claim("The limit margin is at least 4σ almost everywhere", without_clause=True),
    "tt.lemma-8-average": Claim("The limit margin averages to 4·E ρ² over inputs"),
    "tt.equation-9": Claim("The three forms of the Hebb score agree"),
    "tt.theorem-5-metric": Claim("Both representations keep distances", without_clause=True),
    "tt.theorem-5": Claim("The Hebb rule errs below ε", without_clause=True),
    "tt.remark-1": Claim("A random D × D matrix has d ~ log D and σ = O(1/D)"),
    "tt.remark-1-no-variance": Claim("With no variance bound, a larger M still works"),
    "tt.efficient-learning": Claim("Hebb is an efficient improper learner", without_clause=True),
    "tt.rotation": Claim("U is an approximate rotation"),
    "tt.bayes-weights": Claim("Log-odds of agreement beat ρ as weights"),
    "tt.conjecture": Claim("Natural classes have σ ≥ 1/poly(d)", False, without_clause=True),
    "tt.parity": Claim("Parity is not informative"),
    "tt.many-dichotomies": Claim("One embedding serves many targets cheaply", has_bound=False),
    "bbv.spam": Claim("Both rules fit the spam table"),
    "bbv.occam": Claim("(ln|H| + ln(1/δ))/ε examples suffice for consistent hypotheses"),
    "bbv.uniform-convergence": Claim("A further factor 1/ε gives uniform estimates"),
    "bbv.polynomial-kernel": Claim("The polynomial kernel is a dot product of dimension nᵐ"),
    "bbv.perceptron": Claim("Margin, not dimension, sets the cost of learning"),
    "bbv.johnson-lindenstrauss": Claim("A random projection keeps a large-margin separator"),
    "bbv.key-fact": Claim("The landmarks' span holds a separator of margin γ/2"),
    "bbv.potential": Claim("At most 4/γ² landmarks are useful"),
    "bbv.mapping-1": Claim("Kernel values at the landmarks are separable"),
    "bbv.mapping-1-margin": Claim("Mapping 1 can lose the margin"),
    "bbv.mapping-2": Claim("Whitened kernel values keep margin γ/2"),
    "bbv.mapping-3": Claim("Projection makes the dimension logarithmic in 1/ε"),
    "bbv.lower-bound": Claim("Without samples, a black-box kernel gives nothing"),
    "bbv.open-polynomial": Claim("Open: a mapping that needs no samples", has_bound=False),
    "bbv.open-similarity": Claim("Open: similarities that are not kernels", has_bound=False),
    "new.margin-bound": Claim("Hebb's error is at most Pr[μ ≤ τ] + exp(−Mτ²/2)"),
    "new.learning-curve": Claim("Limit margins and their variance predict Hebb's error"),
    "new.ridge": Claim("A regularised inverse of U goes below Hebb's floor"),
    "new.bridge": Claim("Hebb is mapping 1, and ridge is regression on mapping 2"),
}
