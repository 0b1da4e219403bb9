"""Estimates token counts without the model's tokenizer, which a server doesn't share."""

import re

BYTES_PER_TOKEN = 3
"""A low estimate that holds for French and Dutch in a current tokenizer. English has over four."""

_WORD = re.compile(r"[^\W\d_]+|\d+")
_DIGIT = re.compile(r"\d")
_SMALLEST_WINDOW = 512


def size(text: str) -> int:
    """Estimate a text's tokens generously. Many tokenizers spend a token on each digit."""
    return len(text.encode(errors="replace")) // BYTES_PER_TOKEN + len(_DIGIT.findall(text)) * 2 // 3 + 1


def too_few(counted: int, prompt: str) -> bool:
    """Say whether a server counted too few tokens to have read it all. A word takes at least one."""
    least = 0.9 * len(_WORD.findall(prompt))
    return least > _SMALLEST_WINDOW and 0 < counted < least


def fills_a_window(counted: int) -> bool:
    """Say whether a count looks like that of a prompt cut to the server's context length."""
    return counted > _SMALLEST_WINDOW and 0 in (counted % 1024, (counted + 1) % 1024)
