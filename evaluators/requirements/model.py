"""An extraction as the checks see it, whatever format it came in."""

from dataclasses import dataclass, field
from typing import Any, Literal

from evaluators.document import Block, Document

Gate = Literal["accept", "review", "reject"]


@dataclass(frozen=True, slots=True)
class Requirement:
    id: str
    """A unique id. One that the extractor repeats is numbered, as in `R-1 (2)`."""
    given_id: str
    rule_type: str
    description: str
    quote: str | None
    confidence: float | None
    attributes: dict[str, Any]
    """The filled attributes under their usual names, without the extractor's notes."""
    chunk_id: str | None
    location: str | None
    iteration: int
    act: str | None = None
    """The law that a register's row is about, if that has a column of its own."""
    addressee: str | None = None
    kept: dict[str, str] = field(default_factory=dict)
    """The cells that are only kept, by their headers."""
    earlier_attributes: dict[str, Any] | None = None
    """The attributes of a table's row as release 0.1.0 read them."""


@dataclass(frozen=True)
class Chunk:
    id: str
    label: str
    blocks: list[Block]

    @property
    def text(self) -> str:
        return " ".join(block.text for block in self.blocks if block.text)


@dataclass(frozen=True)
class Regulation:
    document: Document
    chunks: list[Chunk]
    split_here: bool
    """True if the document was split into chunks here, and not by the extractor."""


@dataclass(frozen=True)
class Extraction:
    subject: str
    requirements: list[Requirement]
    source: Regulation | None = None
    chunks_processed: int | None = None
    skipped_chunks: list[str] = field(default_factory=list)
    entities: list[str] = field(default_factory=list)
    iteration: int = 1
    prompt_version: str | None = None
    model: str | None = None
    gate: Gate | None = None
    is_register: bool = False
    """People keep it, and no extractor made it. A reference then stands in for a quote."""
    is_table: bool = False
    has_types: bool = True
    """False for a table without a column for them."""
