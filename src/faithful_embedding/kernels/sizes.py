"""How many landmarks the slides ask for."""

import math


def landmarks_needed(epsilon: float, gamma: float, delta: float) -> int:
    """Give the slides' number of landmarks, d = (8/ε)(1/γ² + ln(1/δ)), rounded up.

    If the data are separable with margin γ in the kernel's space, then with probability 1 − δ
    this many random landmarks span a separator with error at most ε at margin γ/2.

    Parameters
    ----------
    epsilon : float
        The error to allow, in (0, 1].
    gamma : float
        The margin, in (0, 1]. It is not the parameter of an RBF kernel.
    delta : float
        The chance of failure to allow, in (0, 1].

    Returns
    -------
    int
        The number of landmarks. Far fewer usually do.

    Examples
    --------
    >>> fe.landmarks_needed(epsilon=0.1, gamma=0.2, delta=0.05)
    2240
    """
    for name, value in {"epsilon": epsilon, "gamma": gamma, "delta": delta}.items():
        if not 0 < value <= 1:
            raise ValueError(f"{name} must lie in (0, 1], not {value}")
    return math.ceil(8 / epsilon * (1 / gamma**2 + math.log(1 / delta)))
