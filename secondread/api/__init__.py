"""The HTTP API: its routes, and the checks that every request passes first."""
