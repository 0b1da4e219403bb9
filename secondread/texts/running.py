"""The running text that a report checked. Each item's `details["span"]` is its place in that text."""

from pydantic import BaseModel

from evaluators.report import Report
from secondread.texts.kind import text_kind


class Aside(BaseModel):
    """A stretch that is shown and not judged."""

    kind: str
    span: tuple[int, int]


class CheckedText(BaseModel):
    text: str
    """Markdown."""
    sha256: str
    question: str = ""
    asides: list[Aside] = []
    headings: list[str] = []
    """Reports stored by 0.1.0 have only these, and no asides."""


def checked_text(report: Report) -> CheckedText:
    """Return the text of a report whose kind `is_text`."""
    return CheckedText.model_validate(report.native[text_kind(report.kind).noun])
