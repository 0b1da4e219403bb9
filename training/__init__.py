"""Trains the local judge's adapter. `docs/local-model.md` gives the steps."""
