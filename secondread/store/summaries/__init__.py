"""The queries that only summaries need: sign-offs, and sentences in their text."""
