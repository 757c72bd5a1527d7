"""Ever deeper decision trees on four features."""

from faithful_embedding.claims.tt.family import Family
from faithful_embedding.concepts.trees import Trees

FAMILY = Family("trees", "depth", lambda depth: Trees(depth=depth), (1, 2, 3), place=50)
