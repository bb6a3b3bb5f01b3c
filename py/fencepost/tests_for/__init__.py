"""Grades a learner's own tests by the wrong solutions that they catch."""
