"""Balls in the unit cube, in more and more dimensions."""

from faithful_embedding.claims.tt.family import Family
from faithful_embedding.concepts.balls import Balls

FAMILY = Family("balls", "dimension", Balls, (1, 2, 4, 8), place=30)
