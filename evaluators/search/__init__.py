"""Finds quotes and passages in a document."""
