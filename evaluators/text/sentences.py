"""Sentences of legal prose, where most full stops end an abbreviation or a number.

General splitters cut "l'art. L. 12-3" and "Dupont c. Belgique", so this one is our own.
"""

import re

from evaluators.languages import LANGUAGES, in_any
from evaluators.text.citations import citation_spans

_VOCABULARIES = [language.vocabulary for language in LANGUAGES.values()]
_ABBREVIATIONS = {word for each in _VOCABULARIES for word in each.abbreviations.split()}
_BEFORE_NUMBERS = {word for each in _VOCABULARIES for word in each.abbreviations_before_numbers.split()}
_ORDINAL = re.compile(rf"\b{in_any(lambda language: language.vocabulary.ordinal_stop)}", re.IGNORECASE)
_BOUNDARY = re.compile(r"""([.!?…]+)(?:\s?[»”]|["'’)\]])*\s+(?=\S)|\n[ \t\r]*\n\s*""")
_LAST_WORD = re.compile(r"[\w.]*$")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,3}\.)+[^\W\d_]{1,3}|[^\W\d_]")
_NUMBERING = re.compile(r"\W*(?:[A-Z]\.)?(?:\d{1,3}|[IVX]+)(?:\.\d+)*")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Return the start and end of each sentence, without the white space around it."""
    cuts = [0]
    cited = {at for start, end in citation_spans(text) for at in range(start + 1, end)}
    for match in _BOUNDARY.finditer(text):
        if match.end() not in cited and _ends_sentence(text, cuts[-1], match):
            cuts.append(match.end())
    spans = []
    for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True):
        piece = text[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
    return spans


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def _ends_sentence(text: str, start: int, match: re.Match[str]) -> bool:
    if match[1] is None or match[0].count("\n") > 1:
        return True
    following = text[match.end()]
    if following.islower() or following in ",;:":
        return False
    if match[1] != ".":
        return True
    if _NUMBERING.fullmatch(text, start, match.start()):
        return False
    last = _LAST_WORD.search(text, max(start, match.start() - 24), match.start())
    word = last[0].lower() if last else ""
    if word.isdecimal():
        near = _ORDINAL.finditer(text, max(start, match.start() - 12), match.end() + 12)
        return all(ordinal.end() != match.start() + 1 for ordinal in near)
    if word in _BEFORE_NUMBERS:
        return not following.isdigit()
    return word not in _ABBREVIATIONS and not _DOTTED.fullmatch(word)
