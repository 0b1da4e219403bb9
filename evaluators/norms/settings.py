"""The `norms` section of the configuration."""

from typing import Literal

from pydantic import BaseModel, Field

Mode = Literal["fast", "frugal"]


class Settings(BaseModel, extra="forbid", frozen=True):
    mode: Mode = "fast"
    low_confidence: float = Field(0.7, ge=0, le=1)
    """A model's answer below this is flagged."""
