"""Assessments under norms, and their answers."""
