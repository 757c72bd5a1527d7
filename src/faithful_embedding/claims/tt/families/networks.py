"""Majorities of three half-spaces, in more and more dimensions."""

from faithful_embedding.claims.tt.family import Family
from faithful_embedding.concepts.networks import Networks

FAMILY = Family("networks", "dimension", Networks, (2, 3, 5, 8), place=40)
