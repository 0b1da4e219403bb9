"""The queries that only checked texts need: sign-offs, and statements in their text."""
