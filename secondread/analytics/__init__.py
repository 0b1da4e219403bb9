"""The lead's questions, answered from what the store has aggregated."""
