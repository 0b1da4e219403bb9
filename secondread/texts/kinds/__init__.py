"""One module per kind of checked text, found by its name."""
