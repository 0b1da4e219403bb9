"""The pages of runs and reports."""
