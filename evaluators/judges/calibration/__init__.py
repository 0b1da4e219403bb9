"""Measures how often a judge is right."""
