"""Turns JSON, Python, CSV and workbooks into the arguments of an exercise, or into located problems."""
