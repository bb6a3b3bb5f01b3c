"""Grading a whole class: gathering its work, sharing it among workers, and the autograder."""
