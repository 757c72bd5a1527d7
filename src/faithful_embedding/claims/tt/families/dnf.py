"""DNF formulas on 12 bits, with more and more terms."""

from faithful_embedding.claims.tt.family import Family
from faithful_embedding.concepts.dnf import Dnf

FAMILY = Family("DNF", "terms", lambda terms: Dnf(bits=12, terms=terms), (1, 2, 3, 4), place=60)
