"""Ways to read a label from the two representations: each file here that defines `READOUT`."""

from faithful_embedding.embedding.readouts.ridge import RidgeReadout

__all__ = ["RidgeReadout"]  # where pickles of format 1 look for it
