"""Tishby and Troyansky's representations, their read-outs and their diagnosis."""
