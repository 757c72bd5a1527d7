"""Cutting a long axis into runs, so that work on it fits in memory or in a cache."""


def spans(length: int, step: int) -> list[slice]:
    """range(length), cut into runs of `step`, or of 1 if `step` is less."""
    step = max(step, 1)
    return [slice(start, min(start + step, length)) for start in range(0, length, step)]
