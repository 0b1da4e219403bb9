"""The `answers` section of the configuration."""

from pydantic import BaseModel

from evaluators.report import Share


class Gates(BaseModel, extra="forbid", frozen=True):
    """The minimum values that an answer needs to be approved."""

    backed: Share = 1.0
    """The share of statements that are backed. Under 1, an answer can be approved with unchecked ones."""


class Settings(BaseModel, extra="forbid", frozen=True):
    gates: Gates = Gates()
    fails_under: Share = 0.5
    """An answer fails where a smaller share of its statements is free of flags."""
