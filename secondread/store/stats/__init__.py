"""Sums and counts for the lead's pages and for monitoring."""
