"""A source document as blocks of plain text, and spans of it."""

from typing import Literal

from pydantic import BaseModel

Style = Literal["strong", "em", "sup", "sub", "br"]
Aside = Literal["struck", "note"]
"""Text that is shown but is not wording: struck-out words, or a footnote's marker."""
Unit = Literal[
    "annex", "schedule", "exhibit", "appendix",
    "book", "part", "title", "chapter", "section", "subsection",
    "article", "§", "clause", "recital", "ruling",
    "paragraph", "subparagraph", "sentence", "point",
]  # fmt: skip
Step = tuple[Unit, str]
Place = tuple[Step, ...]
"""Units with their numbers, the outermost first: (("article", "33"), ("paragraph", "1"))."""
Role = Literal["law", "facts", "view", "reasoning", "ruling"]
"""A `view` is a party's or a referring court's."""


class Block(BaseModel):
    """A heading, paragraph, list entry or table cell. Layout is data, so no markup reaches a page."""

    id: str
    """Empty for text that is shown but can't be cited."""
    text: str
    kind: str = "p"
    """`h1` to `h6`, `p`, `li`, `td`, `th`, `blockquote`, `pre`, `caption` or `footnote`.

    Others are shown as `p`.
    """
    label: str = ""
    """What the margin shows: the document's own number where a provision opens, or the block's number."""
    place: Place = ()
    """Where the block stands in the document's own numbering."""
    role: Role | None = None
    """What the block is in a judgment, as far as headings and wording show."""
    marker: str = ""
    """A list entry's bullet or number. Courts number their paragraphs this way."""
    depth: int = 0
    """How many lists and quotations the block lies in."""
    page: int | None = None
    """The page on which the block starts."""
    page_breaks: tuple[tuple[int, int], ...] = ()
    """Where the text runs on to another page, as (offset, page)."""
    cell: tuple[int, int] | None = None
    """The table's number and the row's. Neighbours with the same pair make one row."""
    inside: tuple[int, int] | None = None
    """For a nested block: the enclosing block's index in the document, and the offset in its text."""
    styles: tuple[tuple[Style, int, int], ...] = ()
    """Emphasis as (style, start, end). A `br` is a line break at `start`."""
    asides: tuple[tuple[Aside, int, str], ...] = ()
    """As (kind, offset, words). They are kept out of `text`, so that no check can rest on them."""
    recognised: bool = False
    """The text was read from a picture by OCR, and may be misread."""

    def page_at(self, offset: int) -> int | None:
        """Return the page on which this offset of the text stands."""
        return next((page for start, page in reversed(self.page_breaks) if start <= offset), self.page)


class Document(BaseModel):
    id: str
    title: str = ""
    language: str | None = None
    blocks: list[Block]
    unread_pages: list[int] = []
    """Scanned pages whose text could not be read."""
    skipped: list[str] = []
    """Whatever else the reader had to leave out, in one sentence each."""


class Span(BaseModel, frozen=True):
    """Code points of a block's original text, end excluded."""

    block: str
    start: int
    end: int

    @classmethod
    def whole(cls, block: Block) -> "Span":
        return cls(block=block.id, start=0, end=len(block.text))
