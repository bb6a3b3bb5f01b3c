"""Turns a teacher's tests into cases. The tests are read as syntax, and run only in the sandbox."""
