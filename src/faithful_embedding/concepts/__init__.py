"""Concept classes: one file each."""
