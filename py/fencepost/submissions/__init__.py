"""Whose files these are, and which of them answers what. Nothing here is graded or run."""
