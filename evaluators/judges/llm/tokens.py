"""Token counts without the model's tokenizer, which a server doesn't share."""

import re

BYTES_PER_TOKEN = 3
"""Few enough for French and Dutch in a current tokenizer. English has over four."""

_WORD = re.compile(r"[^\W\d_]+|\d+")
_DIGIT = re.compile(r"\d")
_SMALLEST_WINDOW = 512


def size(text: str) -> int:
    """A generous count. Many tokenizers spend a token on each digit."""
    return len(text.encode(errors="replace")) // BYTES_PER_TOKEN + len(_DIGIT.findall(text)) * 2 // 3 + 1


def too_few(counted: int, prompt: str) -> bool:
    """Whether a server that counted so many can't have read it all: a word takes at least a token."""
    least = 0.9 * len(_WORD.findall(prompt))
    return least > _SMALLEST_WINDOW and 0 < counted < least


def fills_a_window(counted: int) -> bool:
    """Whether this is what a server counts after cutting a prompt to its context."""
    return counted > _SMALLEST_WINDOW and 0 in (counted % 1024, (counted + 1) % 1024)
