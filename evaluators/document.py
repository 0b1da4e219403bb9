"""A source document as blocks of plain text, and spans of it."""

from typing import Literal

from pydantic import BaseModel

Style = Literal["strong", "em", "sup", "sub", "br"]


class Block(BaseModel):
    """A heading, paragraph, list entry or table cell. Layout is data, so no markup reaches a page."""

    id: str
    """Empty for text that is shown but can't be cited."""
    text: str
    kind: str = "p"
    """`h1` to `h6`, `p`, `li`, `td`, `th`, `blockquote`, `pre` or `caption`. Others are shown as `p`."""
    label: str = ""
    """What the margin shows, such as the block's number."""
    marker: str = ""
    """A list entry's bullet or number. Courts number their paragraphs this way."""
    depth: int = 0
    """How many lists and quotations the block lies in."""
    page: int | None = None
    cell: tuple[int, int] | None = None
    """The table's number and the row's. Neighbours with the same pair make one row."""
    inside: tuple[int, int] | None = None
    """For a nested block: the enclosing block's index in the document, and the offset in its text."""
    styles: tuple[tuple[Style, int, int], ...] = ()
    """Emphasis as (style, start, end). A `br` is a line break at `start`."""


class Document(BaseModel):
    id: str
    title: str = ""
    language: str | None = None
    blocks: list[Block]


class Span(BaseModel, frozen=True):
    """Code points of a block's original text, end excluded."""

    block: str
    start: int
    end: int

    @classmethod
    def whole(cls, block: Block) -> "Span":
        return cls(block=block.id, start=0, end=len(block.text))
