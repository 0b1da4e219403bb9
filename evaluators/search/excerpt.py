"""An excerpt is stretches of blocks that read as one text and keep their offsets."""

from collections.abc import Iterable
from dataclasses import dataclass

from evaluators.document import Block, Span


@dataclass(frozen=True)
class Piece:
    block: Block
    start: int
    end: int


class Excerpt:
    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.pieces = [piece for piece in pieces if piece.end > piece.start]
        self.text = " ".join(piece.block.text[piece.start : piece.end] for piece in self.pieces)

    @classmethod
    def of(cls, blocks: Iterable[Block]) -> "Excerpt":
        return cls(Piece(block, 0, len(block.text)) for block in blocks)

    @property
    def blocks(self) -> list[Block]:
        return list({piece.block.id: piece.block for piece in self.pieces}.values())

    @property
    def spans(self) -> list[Span]:
        return [Span(block=piece.block.id, start=piece.start, end=piece.end) for piece in self.pieces]

    def part(self, start: int, end: int) -> "Excerpt":
        """Return the excerpt between two offsets of this one's text."""
        pieces, offset = [], 0
        for piece in self.pieces:
            shift = piece.start - offset
            pieces.append(Piece(piece.block, max(start + shift, piece.start), min(end + shift, piece.end)))
            offset += piece.end - piece.start + 1
        return Excerpt(pieces)
