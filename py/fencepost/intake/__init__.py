"""Turns JSON, CSV and pasted cells into the arguments of an exercise, or into located problems."""
