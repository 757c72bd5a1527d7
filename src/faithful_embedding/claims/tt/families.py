"""Families of classes, each in growing sizes."""

from faithful_embedding.concepts.balls import Balls
from faithful_embedding.concepts.base import ConceptClass
from faithful_embedding.concepts.boxes import Boxes
from faithful_embedding.concepts.dnf import Dnf
from faithful_embedding.concepts.halfspaces import Halfspaces
from faithful_embedding.concepts.networks import Networks
from faithful_embedding.concepts.trees import Trees


def families() -> dict[str, dict[int, ConceptClass]]:
    """Each name says what the size is."""
    return {
        "half-spaces by dimension": {n: Halfspaces(n) for n in (2, 3, 5, 8, 12)},
        "boxes by dimension": {n: Boxes(n) for n in (1, 2, 3, 4, 6)},
        "balls by dimension": {n: Balls(n) for n in (1, 2, 4, 8)},
        "networks by dimension": {n: Networks(n) for n in (2, 3, 5, 8)},
        "trees by depth": {n: Trees(depth=n) for n in (1, 2, 3)},
        "DNF by terms": {n: Dnf(bits=12, terms=n) for n in (1, 2, 3, 4)},
    }
