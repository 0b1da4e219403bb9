"""The description of a use case, and where a quote stands in it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from evaluators.document import Block, Document, Span
from evaluators.errors import InputError
from evaluators.files import File, read_document
from evaluators.judges.counsel import LegalQuestion, pointer_into
from evaluators.languages import detect_language
from evaluators.report import digest
from evaluators.search.quotes import QuoteFinder

MAX_CHARACTERS = 200_000

_TITLE_CHARACTERS = 120
_PARAGRAPH = re.compile(r"\S(?:.|\n(?![^\S\n]*\n))*")


@dataclass(frozen=True)
class Case:
    text: str
    """A title, a blank line and the description."""

    @classmethod
    def of(cls, text: str) -> "Case":
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"the use case is longer than the limit of {MAX_CHARACTERS:,} characters")
        if not text.strip():
            raise InputError("the use case is empty")
        return cls("\n".join(line.rstrip() for line in text.strip().splitlines()))

    @cached_property
    def title(self) -> str:
        line = " ".join(self.text.partition("\n")[0].split())
        return line if len(line) <= _TITLE_CHARACTERS else line[: _TITLE_CHARACTERS - 1] + "…"

    @cached_property
    def hash(self) -> str:
        return digest(self.text)

    @cached_property
    def document(self) -> Document:
        paragraphs = _PARAGRAPH.findall(self.text)
        titled = len(paragraphs) > 1 and _is_title(paragraphs[0])
        blocks = [
            Block(
                id=f"block-{number}",
                label=str(number),
                text=paragraph,
                kind="h1" if titled and number == 1 else "p",
                styles=tuple(("br", m.end(), m.end()) for m in re.finditer("\n", paragraph)),
            )
            for number, paragraph in enumerate(paragraphs, 1)
        ]
        return Document(id="case", title=self.title, language=detect_language(self.text), blocks=blocks)

    @property
    def description(self) -> list[Block]:
        return [block for block in self.document.blocks if block.kind == "p"]

    @cached_property
    def sentences_on(self) -> Callable[[LegalQuestion], list[Span]]:
        return pointer_into(self.description)

    def locate(self, quote: str) -> list[Span]:
        """Return the first place where the quote stands, or nothing if it isn't in the case."""
        return next((place.spans for place in self._finder.find(quote)), [])

    def words_at(self, span: Span) -> str:
        return next(b.text[span.start : span.end] for b in self.document.blocks if b.id == span.block)

    @cached_property
    def _finder(self) -> QuoteFinder:
        return QuoteFinder(self.document.blocks)


def read_case(file: File) -> Case:
    """Read a case from a document of any format. Without a title line, the file's name is its title."""
    if file.suffix in ("", ".txt"):
        text = Case.of(file.text).text
    else:
        blocks = read_document(file).blocks
        text = "\n\n".join(f"{block.marker} {block.text}".strip() for block in blocks if block.text)
    first, _, rest = text.partition("\n")
    titled = _is_title(first) and rest and (rest.startswith("\n") or rest[0].isupper())
    return Case.of(f"{first}\n\n{rest.strip()}" if titled else f"{PurePosixPath(file.name).stem}\n\n{text}")


def _is_title(text: str) -> bool:
    return len(text) <= _TITLE_CHARACTERS and "\n" not in text and not text.endswith((".", ",", ":"))
