"""Compares a statement with the passage that it restates."""
