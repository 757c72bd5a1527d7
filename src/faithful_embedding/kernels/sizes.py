"""How many landmarks the slides ask for."""

import math


def landmarks_needed(epsilon: float, gamma: float, delta: float) -> int:
    """d = (8/ε)(1/γ² + ln(1/δ)), rounded up.

    If the data are separable with margin γ in the kernel's space, then with probability 1 − δ
    this many random landmarks span a separator with error at most ε at margin γ/2.
    """
    for name, value in {"epsilon": epsilon, "gamma": gamma, "delta": delta}.items():
        if not 0 < value <= 1:
            raise ValueError(f"{name} must lie in (0, 1], not {value}")
    return math.ceil(8 / epsilon * (1 / gamma**2 + math.log(1 / delta)))
