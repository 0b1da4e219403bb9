"""What a Word document holds besides its wording."""

from collections import Counter
from typing import Literal

Part = Literal[
    "picture",
    "chart",
    "object",
    "field",
    "symbol",
    "comment",
    "hidden text",
    "contents",
    "header",
    "number format",
]

_COUNTED: dict[Part, tuple[str, str]] = {
    "picture": ("picture", "pictures"),
    "chart": ("chart or diagram", "charts or diagrams"),
    "object": ("embedded file", "embedded files"),
    "field": ("field without a saved value", "fields without a saved value"),
    "symbol": ("sign in a symbol font", "signs in a symbol font"),
    "comment": ("comment", "comments"),
}
_UNCOUNTED: dict[Part, str] = {
    "hidden text": "Hidden text was left out.",
    "contents": "The table of contents was left out.",
    "header": "Page headers and footers were left out.",
    "number format": "Automatic numbers that Word writes as words or ordinals are given in figures.",
}


class Skipped:
    def __init__(self) -> None:
        self._counts: Counter[Part] = Counter()

    def add(self, part: Part) -> None:
        self._counts[part] += 1

    def sentences(self) -> list[str]:
        counted = [
            f"1 {one} was not read." if count == 1 else f"{count:,} {many} were not read."
            for part, (one, many) in _COUNTED.items()
            if (count := self._counts[part])
        ]
        return counted + [sentence for part, sentence in _UNCOUNTED.items() if self._counts[part]]
