"""What the Word file says about a text: its head, and the comment on each statement."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from evaluators.correction import same_words
from evaluators.report import Item, Report
from evaluators.text.words import Range, shortened
from secondread import wording
from secondread.markdown import plain
from secondread.review.corrections import fix_in
from secondread.store.reports.reader import StoredReport
from secondread.store.reviews.history import DONE, Review, Standing
from secondread.texts.statements import outcomes
from secondread.unchecked import why_unchecked

_PASSAGES_QUOTED = 2
_PASSAGE_CHARACTERS = 700


class Remark(NamedTuple):
    """A paragraph that opens with a label in bold."""

    label: str
    text: str


@dataclass(frozen=True)
class Comment:
    span: Range
    outcome: str
    remarks: list[Remark]


def head_of(report: Report) -> list[Remark]:
    """Say what was checked, by which judge and with what result, and what concerns the text as a whole."""
    model = report.usage.model or report.settings.get("judge", {}).get("model")
    judge = f"the {report.judge} judge" + (f" ({model})" if model and report.judge == "llm" else "")
    when = f" on {wording.day(report.created_at)}" if isinstance(report, StoredReport) else ""
    return [
        Remark("Text", report.subject),
        Remark("Checked", f"By {judge}{when}, against the sources given and nothing else."),
        Remark("Result", outcomes(report)),
        *(Remark("The judge failed", cause) for cause in report.failures),
        *(Remark(wording.check_title(report.kind, f.check), f.message) for f in report.findings if f.flags),
    ]


def comment_on(item: Item, kind: str, reviews: Sequence[Review]) -> Comment | None:
    """Return None for a statement that is backed, unless a reviewer rejected it."""
    standing = Standing.after(reviews)
    verdicts = [review for review in (standing.first, standing.second) if review]
    rejected = any(review.verdict == "reject" for review in verdicts)
    if item.status == "passed" and not rejected:
        return None
    remarks = [Remark("Not checked", why)] if (why := why_unchecked(item)) else []
    remarks += [
        Remark(wording.check_title(kind, finding.check), finding.message) for finding in item.findings
    ]
    is_fixed = any(map(fix_in, verdicts))
    suggestions = dict.fromkeys(finding.suggestion for finding in item.findings if not is_fixed)
    remarks += [
        Remark("Suggestion", plain(suggestion, markers=True)) for suggestion in suggestions if suggestion
    ]
    remarks += [remark for review in verdicts for remark in _verdict(item, review, standing)]
    remarks += [_passage(item, one) for one in item.details.get("passages", [])[:_PASSAGES_QUOTED]]
    start, end = item.details.get("span", (0, 0))
    outcome = {"flagged": "flagged", "unassessed": "not checked"}.get(item.status, "rejected")
    return Comment((start, end), outcome, remarks)


def _verdict(item: Item, review: Review, standing: Standing) -> Iterator[Remark]:
    about = [
        wording.day(review.created_at),
        review.second_opinion and "second opinion",
        standing.awaits_second and "awaits a second opinion",
        standing.disputed and "disputed",
        review.carried_from and "carried over from another report",
        {"bulk": "in bulk", "sample": "a sample verdict"}.get(review.origin),
    ]
    said = [
        ", ".join(str(part) for part in about if part),
        wording.humanised(review.reason or ""),
        review.note,
    ]
    yield Remark(f"{DONE[review.verdict].capitalize()} by {review.reviewer}", ". ".join(filter(None, said)))
    if fix := fix_in(review):
        changed = {} if same_words(fix.text, item.text) else {"Fixed to": fix.text}
        notes = item.details.get("notes", {})
        changed |= {f"{name} fixed to": new for name, new in fix.attributes.items() if new != notes.get(name)}
        yield from (Remark(label, plain(words, markers=True)) for label, words in changed.items())


def _passage(item: Item, passage: dict[str, Any]) -> Remark:
    spans = [mark.span for mark in item.marks if mark.role != "suggested"]
    spans += [span for finding in item.findings for span in finding.evidence]
    is_evidence = item.status != "unassessed" and any(span.block == passage["block"] for span in spans)
    opening = "Passage" if is_evidence else "Likeliest passage"
    page = passage.get("page")
    place = [passage.get("source"), passage.get("name"), page and f"page {page}"]
    where = ", ".join(str(part) for part in place if part)
    words = shortened(passage["text"].replace(" | ", " · "), _PASSAGE_CHARACTERS)
    return Remark(f"{opening} ({where})" if where else opening, f"“{words}”")
