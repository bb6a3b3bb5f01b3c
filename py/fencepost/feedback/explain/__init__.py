"""Findings: why a run went wrong, where its result alone would leave a learner puzzled."""
