"""Text tools for English, French and Dutch. Offsets always point into the original text."""
