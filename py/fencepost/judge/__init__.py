"""Compare, score, search, shrink and diagnose. Pure Python with no I/O, in both hosts."""
