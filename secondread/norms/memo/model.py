"""What a memo holds, in plain text with no layout."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from secondread.export.names import safe_name


@dataclass(frozen=True)
class Heading:
    kind: ClassVar = "heading"
    text: str
    level: Literal[1, 2] = 1


@dataclass(frozen=True)
class Text:
    kind: ClassVar = "text"
    text: str
    lead: str = ""
    """Words that are set off before the text."""
    points: tuple[str, ...] = ()
    tone: Literal["plain", "key", "aside", "warning"] = "plain"


@dataclass(frozen=True)
class Row:
    number: str
    question: str
    answer: str
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Table:
    kind: ClassVar = "table"
    rows: tuple[Row, ...]


Block = Heading | Text | Table


@dataclass(frozen=True)
class Memo:
    title: str
    author: str
    about: dict[str, str]
    body: list[Block]
    annex: list[Block]
    """It starts on a new page."""

    def file_name(self, suffix: str) -> str:
        return safe_name(f"{self.title} (memo).{suffix}")
