"""Estimates token counts without the model's tokenizer, which a server doesn't share."""

import re

BYTES_PER_TOKEN = 3
"""A low estimate that holds for French and Dutch in a current tokenizer. English has over four."""

_WORD = re.compile(r"[^\W\d_]+|\d+")
_DIGIT = re.compile(r"\d")
_SMALLEST_WINDOW = 512
_MOST_CHARACTERS_PER_TOKEN = 5.5
"""Few texts have more. A prompt of which only half was counted does, in any of our languages."""


def size(text: str) -> int:
    """Estimate a text's tokens generously. Many tokenizers spend a token on each digit."""
    return len(text.encode(errors="replace")) // BYTES_PER_TOKEN + len(_DIGIT.findall(text)) * 2 // 3 + 1


def too_few(counted: int, prompt: str) -> bool:
    """Say whether a server counted too few tokens to have read it all. A word takes at least one."""
    least = 0.9 * len(_WORD.findall(prompt))
    return least > _SMALLEST_WINDOW and 0 < counted < least


def may_be_cut(counted: int, prompt: str) -> bool:
    """Say whether a count looks like that of a prompt cut to the server's context, or to half of it.

    Since 0.30.11, Ollama keeps half its context and two or three tokens: 2,050 or 2,051 of 4,096.
    """
    at_a_window = (counted + 1) % 1024 <= 4
    return counted > _SMALLEST_WINDOW and (at_a_window or len(prompt) > _MOST_CHARACTERS_PER_TOKEN * counted)
