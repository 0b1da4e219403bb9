"""What a user may set about the llm judge. The key is not among it: that comes from the environment."""

import re
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field, field_validator

OPENAI_KEY = "OPENAI_API_KEY"
_PARAMETERS = {"reasoning_effort", "temperature", "seed", "max_tokens", "max_completion_tokens"}


class Prices(BaseModel, extra="forbid", frozen=True, allow_inf_nan=False):
    """Prices per million tokens, in any one currency."""

    prompt: float = Field(ge=0)
    completion: float = Field(ge=0)
    embedding: float = Field(0, ge=0)


class LlmSettings(BaseModel, extra="forbid", frozen=True, allow_inf_nan=False, str_strip_whitespace=True):
    model: str | None = None
    embedding_model: str | None = None
    base_url: str | None = Field(None, repr=False)
    key_variable: str = OPENAI_KEY
    """The name of the environment variable that holds the key. Empty for a server that needs none."""

    context_tokens: int = Field(8000, ge=1500)
    """A request and the room kept for its reply stay within this."""
    claims_per_request: int = Field(20, ge=1, le=200)
    response_format: Literal["json_schema", "json_object", "none"] = "json_schema"

    # Reasoning models refuse most of these, so each is sent only when it is set.
    reasoning_effort: str | None = None
    temperature: float | None = Field(None, ge=0, le=2)
    seed: int | None = None
    max_tokens: int | None = Field(None, ge=1)
    max_completion_tokens: int | None = Field(None, ge=1)

    concurrency: int = Field(32, ge=1, le=512)
    timeout: float = Field(120, gt=0, le=3600)
    """Seconds for one attempt."""
    retries: int = Field(2, ge=0, le=10)

    cache: bool = True
    cache_folder: Path | None = None
    prices: Prices | None = None

    @field_validator("key_variable")
    @classmethod
    def _is_a_name(cls, name: str) -> str:
        # Messages repeat the name, so a key that was given in its place must not get that far.
        if not re.fullmatch(r"([A-Z_][A-Z0-9_]{0,63})?", name):
            raise ValueError("should be the name of an environment variable, in capitals, and not the key")
        return name

    def parameters(self) -> dict[str, Any]:
        """Return what a chat request carries besides the model, the messages and the format."""
        return self.model_dump(include=_PARAMETERS, exclude_none=True)

    def affecting_answers(self) -> dict[str, Any]:
        others = {"model", "embedding_model", "context_tokens", "claims_per_request", "response_format"}
        return self.model_dump(include=_PARAMETERS | others, exclude_none=True)
