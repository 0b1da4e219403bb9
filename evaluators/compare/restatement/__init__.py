"""Tells whether a statement says the same as a passage, in nearly its words."""
