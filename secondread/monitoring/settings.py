"""The `alerts` section of the configuration."""

import os
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, Field, HttpUrl, Secret

from evaluators.errors import validated


class AlertSettings(BaseModel, extra="forbid", frozen=True, hide_input_in_errors=True):
    webhook: Secret[HttpUrl] | None = Field(
        default_factory=lambda: os.environ.get("SECONDREAD_WEBHOOK") or None, validate_default=True
    )
    """Whoever knows a chat service's webhook address can post there, so it is shown nowhere."""
    format: Literal["json", "teams"] = "json"
    """`teams` posts an Adaptive Card. A Teams workflow accepts other JSON too, and shows nothing."""
    settle_seconds: float = Field(5, ge=0, le=3600)
    """How long storing must pause before new reports are looked at, so that a batch raises one alert."""
    retry_seconds: float = Field(5, gt=0, le=3600)
    """The wait after the first failed delivery. It doubles with each further one."""
    attempts: int = Field(20, ge=1, le=100)


def alert_settings(config: Mapping[str, Any]) -> AlertSettings:
    return validated(AlertSettings, config.get("alerts") or {}, "alerts")
