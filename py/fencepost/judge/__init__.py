"""Compares and scores. Pure Python with no I/O, in both hosts."""
