"""Statistics for the lead's pages, computed from the store's sums and counts."""
