"""The checks of one statement against what it cites."""
