"""Which of a folder's documents are summaries, and of which document."""

import re
from collections.abc import Sequence

from evaluators.errors import InputError
from evaluators.files import File
from evaluators.languages import in_any, phrase
from evaluators.text.words import words

_SUMMARY = re.compile(in_any(lambda language: language.documents.summary))
_SOURCE = phrase(in_any(lambda language: f"{language.documents.source}\n{language.documents.of}"))


def is_named_summary(stem: str) -> bool:
    return bool(_SUMMARY.search(" ".join(words(stem))))


def _name(text: str) -> list[str]:
    return [word for word in _SUMMARY.sub(" ", " ".join(words(text))).split() if not _SOURCE.fullmatch(word)]


def namesakes(names: Sequence[str], documents: Sequence[File]) -> list[File]:
    """Find `report.pdf` for `report-summary.txt`, `Summary of report v2.docx` or the id `report`."""

    def fit(file: File) -> int:
        theirs = _name(file.stem)
        held = any(f" {' '.join(theirs)} " in f" {' '.join(_name(name))} " for name in names)
        return len(theirs) if held else 0

    best = max(map(fit, documents), default=0)
    return [file for file in documents if best and fit(file) == best]


def document_for(names: Sequence[str], documents: Sequence[File], others: Sequence[str] = ()) -> File:
    """Return its namesake, or the only document there, unless that is the namesake of one of the `others`."""
    found = namesakes(names, documents)
    if not found and not (_name(names[0]) and namesakes(others, documents)):
        found = list(documents)
    if not found:
        raise InputError(
            "is a summary without its document. Put the document beside it, or name it with --source"
        )
    if len(found) > 1:
        listed = ", ".join(file.basename for file in found[:5])
        raise InputError(
            f"could be the summary of any of: {listed}. Name it after its document, as in "
            f"{found[0].stem}-summary, and keep one copy of that; or name the document with --source"
        )
    return found[0]
