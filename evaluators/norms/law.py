"""A law's text by article, paragraph and point, to check references against."""

import re
from collections.abc import Iterator

from evaluators.document import Block, Document
from evaluators.errors import InputError
from evaluators.norms.formats.wire import Reference
from evaluators.text.words import words

Path = tuple[str, ...]

_DIVISION = re.compile(r"(article|annex)\s+(\d+[a-z]?|[IVXL]+)(?:\s+(?:[-–—:]\s+)?[^.;]{0,120})?", re.I)
_OMISSION = re.compile(r"\[[^\]]*\]|\.\.\.|…")
_ROMAN = re.compile("[ivx]+")


class Law:
    def __init__(self, document: Document) -> None:
        self._texts: dict[tuple[str, str], list[tuple[Path, str]]] = {}
        for division, blocks in _divisions(document.blocks).items():
            self._texts[division] = [(path, " ".join(words(b.text))) for path, b in _numbered(blocks)]
        if not self._texts:
            raise InputError('has no heading such as "Article 5", so no reference can be checked against it')

    def fault(self, reference: Reference) -> str | None:
        """None also for what lies in no article or annex, such as a recital."""
        if reference.division is None:
            return None
        kind, number = reference.division
        division = kind, number.upper()
        if division not in self._texts:
            return f"there is no {kind} {number}"
        texts = [text for path, text in self._texts[division] if _within(path, reference.path)]
        if not texts:
            return f"there is no {reference}"
        if _stands(reference.quote, texts):
            return None
        shown = reference.quote if len(reference.quote) <= 70 else reference.quote[:70] + "…"
        return f"“{shown}” is not in {reference}{self._elsewhere(reference.quote)}"

    def _elsewhere(self, quote: str) -> str:
        for (kind, number), texts in self._texts.items():
            for path, text in texts:
                if _stands(quote, [text]):
                    place = Reference.model_validate({kind.lower(): number, "point": " ".join(path)})
                    return f", but in {place}"
        return ""


def _within(path: Path, wanted: Path) -> bool:
    return path[: len(wanted)] == wanted


def _stands(quote: str, texts: list[str]) -> bool:
    """Word for word, but for punctuation, list markers and what the quote says that it leaves out."""
    text, position = f" {' '.join(texts)} ", 0
    for part in _OMISSION.split(re.sub(r"(?<=[:;,])(\s+(?:and|or))?\s+\(\w{1,4}\)", r"\1 …", quote)):
        if sought := " ".join(words(part)):
            position = text.find(f" {sought} ", position)
            if position < 0:
                return False
            position += len(sought)
    return True


def _divisions(blocks: list[Block]) -> dict[tuple[str, str], list[Block]]:
    divisions: dict[tuple[str, str], list[Block]] = {}
    current: list[Block] = []
    for block in blocks:
        if block.kind.startswith("h") and (heading := _DIVISION.fullmatch(block.text.strip())):
            current = divisions.setdefault((heading[1].capitalize(), heading[2].upper()), [])
        current.append(block)
    return divisions


def _numbered(blocks: list[Block]) -> Iterator[tuple[Path, Block]]:
    """Numbers hold letters, which hold Roman numerals. Text without a marker goes with what precedes it."""
    markers = [block.marker.strip("().").lower() for block in blocks]
    levels = ["", "", ""]
    for index, (marker, block) in enumerate(zip(markers, blocks, strict=True)):
        if marker[:1].isalnum():
            level = 0 if marker[0].isdigit() else 1
            if _ROMAN.fullmatch(marker):
                following = next(filter(None, markers[index + 1 :]), "")
                next_letter = len(marker) == 1 and levels[1] == chr(ord(marker) - 1)
                level = 1 if next_letter and following != marker + "i" else 2
            levels[level:] = [marker, *[""] * (2 - level)]
        yield tuple(filter(None, levels)), block
