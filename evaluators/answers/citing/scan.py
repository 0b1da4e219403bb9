"""A text in which whatever has been recognised is struck out, so that no two readings claim one word."""

import re
from collections.abc import Iterable, Iterator

from evaluators.answers.citing.quotations import BLOCK_SIGN
from evaluators.answers.citing.written import Mention
from evaluators.text.markdown import signs, styles
from evaluators.text.words import Range

TAKEN = "\x00"
HIDDEN = "\x01"
_ADDRESS = re.compile(r"https?://[^\s)\]]+")


class Scan:
    def __init__(self, text: str, hidden: Iterable[Range]) -> None:
        """`hidden` are the stretches in which nothing is a citation, such as quotations."""
        self.text = text
        self.italics = [(start, end) for style, start, end in styles(text) if style == "em"]
        self.found: list[Mention] = []
        self._rest = list(re.sub(rf"[^\S\n]|[{TAKEN}{HIDDEN}]", " ", text))
        self._joined: str | None = None
        for span in (*hidden, *(address.span() for address in _ADDRESS.finditer(text))):
            self._fill(span, HIDDEN)
        for start, end in signs(text):
            if (text[start] != "[" or end == start + 1) and self._rest[start] != HIDDEN:
                self._fill((start, end), " ")
        for sign in BLOCK_SIGN.finditer(text):
            self._fill(sign.span(), " ")
        self.plain = self.rest
        """The text without emphasis and without what is hidden."""

    @property
    def rest(self) -> str:
        """The plain text, with `TAKEN` for each character of a mention."""
        self._joined = self._joined or "".join(self._rest)
        return self._joined

    def matches(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        return pattern.finditer(self.rest)

    def take(self, mention: Mention) -> None:
        start, end = mention.span
        if start < end and TAKEN not in self._rest[start:end]:
            self.found.append(mention)
            self._fill(mention.span, TAKEN)

    def _fill(self, span: Range, character: str) -> None:
        self._rest[slice(*span)] = character * (span[1] - span[0])
        self._joined = None
