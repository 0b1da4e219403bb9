"""Finds the citations in a text, and the source and place that each points to."""
