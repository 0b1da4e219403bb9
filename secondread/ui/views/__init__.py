"""One module per kind of report, found by its name."""
