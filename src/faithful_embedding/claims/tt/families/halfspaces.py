"""Half-spaces through the origin, in more and more dimensions."""

from faithful_embedding.claims.tt.family import Family
from faithful_embedding.concepts.halfspaces import Halfspaces

FAMILY = Family("half-spaces", "dimension", Halfspaces, (2, 3, 5, 8, 12), place=10)
