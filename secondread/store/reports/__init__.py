"""Runs, their reports, and the inputs that those were made from."""
