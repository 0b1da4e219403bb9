"""What a user may set about the local judge."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field


class LocalSettings(BaseModel, extra="forbid", frozen=True):
    folder: Path | None = None
    """Where the models are kept, and downloaded to when missing. By default Hugging Face's own cache."""
    device: str = Field("auto", pattern=r"^(auto|cpu|mps|cuda(:\d+)?)$")
    """`auto` takes a GPU when there is one."""
    precision: Literal["auto", "float32", "bfloat16"] = "auto"
    """`auto` takes bfloat16 where the hardware computes in it."""
    batch_tokens: int = Field(2048, ge=512)
    """How many tokens go through a model at once. A GPU gains from more."""
