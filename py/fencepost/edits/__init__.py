"""Small changes to Python source, made in its text so that layout and comments stay.

Nothing here runs code. `check` makes mutants from these changes, and `locate` makes repairs.
"""
