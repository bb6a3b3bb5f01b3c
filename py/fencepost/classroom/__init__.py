"""Submission archives in; gradebooks and reports out."""
