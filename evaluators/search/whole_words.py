"""Whole words and figures: the units that a quote may not cut in two."""

import re
import unicodedata

_LETTERS = r"(?:[^\W_]|[\u0300-\u036f])+"
_SIGN = r"(?<![\w)\]%‐‑‒–—−-])[‐‑‒–−-][$€£]?(?=\.?\d)"
_POINT = r"(?<![^\s(‐‑‒–−-])\.(?=\d)"
_WITHIN_FIGURE = r"(?<=\d)(?:[.,/:'’](?=\d)|(?<!\d{4})\s(?=\d{3}(?!\d)))"

WORD = re.compile(rf"(?:{_SIGN})?(?:{_POINT})?{_LETTERS}(?:{_WITHIN_FIGURE}{_LETTERS})*|[%$€£<>≤≥=]")
"""A word, a symbol such as %, or a figure with its sign and separators: -30, 1.30, 5 000, 31bis, 2016/679."""

_DIGITS = re.compile(r"\s?(\d+)")
_PLAIN = str.maketrans("‐‒–−’", "----'")


def skeleton(text: str) -> str:
    """Reduce a text to its words and figures, without case, spacing or the punctuation between them."""
    return "".join(map(bare, WORD.findall(text)))


def bare(word: str) -> str:
    """Return one word's part of a skeleton. A mark before each run of digits keeps "1, 30" from being 130."""
    if word.isascii() and word.isalpha():
        return word.lower()
    return _DIGITS.sub(r"#\1", unicodedata.normalize("NFKC", word).casefold().translate(_PLAIN))


def word_cut_at(text: str, offset: int) -> str:
    """Return the letters around an offset that lies inside a word or a figure, or else an empty string."""
    near = WORD.finditer(text, max(offset - 8, 0), offset + 8)
    return next((word[0] for word in near if word.start() < offset < word.end()), "")
