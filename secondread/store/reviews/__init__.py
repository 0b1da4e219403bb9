"""The queue, and the verdicts on its items."""
