"""What a report says about the parts of its source that were not read, or were read from a picture."""

from collections.abc import Sequence

from evaluators.document import Document
from evaluators.report import Finding, Item

GAP_CHECKS = {"pages_unread": "Pages of the source not read", "source_skipped": "Part of the source skipped"}
_MAY_BE_MISREAD = "The source was recognised from a scan here, so its {} may be misread."


def unread_pages(documents: Sequence[Document]) -> str:
    """Name the pages that could not be read, in a sentence. It is empty if there are none."""
    pages = [str(page) for document in documents for page in document.unread_pages]
    if len(pages) > 1:
        return f"Pages {', '.join(pages)} of the source are scans that could not be read."
    return f"Page {pages[0]} of the source is a scan that could not be read." if pages else ""


def gap_findings(documents: Sequence[Document]) -> list[Finding]:
    """Return the report's findings on what its source's reader left out. Unread pages need a person."""
    skipped = [sentence for document in documents for sentence in document.skipped]
    findings = [Finding(check="source_skipped", severity="low", message=sentence) for sentence in skipped]
    if unread := unread_pages(documents):
        message = f"{unread} What was not found in the rest is not checked."
        findings.insert(0, Finding(check="pages_unread", severity="medium", message=message))
    return findings


def note_recognised_text(items: Sequence[Item], documents: Sequence[Document]) -> None:
    """Add to each differing figure or quote in recognised text that the source may be misread."""
    recognised = {block.id for document in documents for block in document.blocks if block.recognised}
    for finding in (finding for item in items for finding in item.findings) if recognised else ():
        what = {"number_changed": "figure", "quote_not_in_source": "wording", "quote_altered": "wording"}.get(
            finding.check
        )
        if what and any(span.block in recognised for span in finding.evidence):
            finding.message += f" {_MAY_BE_MISREAD.format(what)}"
