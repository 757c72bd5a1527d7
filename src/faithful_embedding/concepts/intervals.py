"""Intervals on a line: the simplest natural class on which the Hebb rule keeps a floor."""

from faithful_embedding.concepts.boxes import Boxes


class Intervals(Boxes):
    """The interval between two uniform points of [0, 1]."""

    def __init__(self) -> None:
        super().__init__(dim=1)


KIND = Intervals
