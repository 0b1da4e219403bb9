"""One file for each kind of difference."""
