"""Packed ±1 matrices and their exact products."""
