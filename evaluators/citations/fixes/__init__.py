"""The fixes that a reviewer is offered, and how they are applied."""
