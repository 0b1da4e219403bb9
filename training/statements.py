"""Our own labelled statements, laid beside the public documents that they point to."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from evaluators.document import Block
from training.corpus import blocks_of, fingerprint

DATA = Path(__file__).with_name("data")
Split = Literal["train", "validation"]


class Excerpt(BaseModel, frozen=True):
    """The part of a document that a writer was given."""

    id: str
    document: str
    split: Split
    first: str
    last: str
    """The fingerprints of its first and last blocks."""
    start: int
    length: int
    """Where it lay when it was written, in blocks. This tells apart blocks with the same text."""

    def blocks(self) -> tuple[Block, ...]:
        every = blocks_of(self.document)
        first = self._find(every, self.first, self.start)
        return tuple(every[first : self._find(every, self.last, first + self.length - 1) + 1])

    def _find(self, blocks: Sequence[Block], wanted: str, near: int) -> int:
        for number in sorted(range(len(blocks)), key=lambda number: abs(number - near)):
            if fingerprint(blocks[number]) == wanted:
                return number
        raise SystemExit(
            f"{self.document} has no block {wanted}. It is another version, or is read otherwise."
        )


class Row(BaseModel, frozen=True):
    excerpt: str
    evidence: list[str]
    """The fingerprints of the blocks that decide it, the most decisive first."""
    fault: str | None
    language: str
    text: str


@dataclass(frozen=True)
class Labelled:
    text: str
    language: str
    fault: str | None
    """None for a faithful statement."""
    document: str
    source: tuple[Block, ...]
    evidence: list[Block]


def excerpts() -> list[Excerpt]:
    return list(map(Excerpt.model_validate_json, (DATA / "excerpts.jsonl").read_bytes().splitlines()))


def rows() -> list[Row]:
    return list(map(Row.model_validate_json, (DATA / "statements.jsonl").read_bytes().splitlines()))


def labelled(split: Split) -> list[Labelled]:
    found, every = [], rows()
    for excerpt in (excerpt for excerpt in excerpts() if excerpt.split == split):
        source = excerpt.blocks()
        named = {fingerprint(block): block for block in reversed(source)}
        for row in (row for row in every if row.excerpt == excerpt.id):
            evidence = [named[name] for name in row.evidence]
            found.append(Labelled(row.text, row.language, row.fault, excerpt.document, source, evidence))
    return found
