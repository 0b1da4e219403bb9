"""What a reviewer's fix changed in an item, to be shown beside the original."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel

from evaluators.correction import Fix, Offer, Quote, same_words
from evaluators.document import Span
from evaluators.report import Change, Finding, ItemStatus, Mark
from secondread import wording
from secondread.review.corrections import fix_of
from secondread.review.fixes import offer_for
from secondread.store.reviews.history import Standing
from secondread.store.reviews.queue import StoredItem
from secondread.ui.desk.changes import word_changes
from secondread.ui.view import view_of


class Checked(BaseModel):
    """What is stored with a fix about its check. Release 0.1.0 stored no marks and no quotes."""

    status: ItemStatus | None = None
    findings: list[Finding] = []
    marks: list[Mark] = []
    quotes: list[Quote] = []


class Edit(BaseModel):
    """One change other than of the item's text."""

    what: Literal["added", "dropped", "changed"]
    name: str | None = None
    """The attribute's name. A citation has none, and is known by its block."""
    block: str | None = None
    was: str = ""
    now: str = ""


class Fixed(BaseModel):
    text: str
    rewording: list[Change]
    """Empty if the text is as it was. `output` is the fixed text, and `source` the original."""
    edits: list[Edit]
    status: ItemStatus | None
    findings: list[Finding]
    marks: list[Mark]
    added: list[str]
    """The blocks that are cited only with the fix."""
    dropped: list[str]


def fixed_form(item: StoredItem) -> Fixed | None:
    """Describe the fix in force. In a disagreement there is none."""
    standing = Standing.after(item.reviews)
    review = None if standing.disputed else standing.first
    if not (review and (fix := fix_of(item, review)) and (offer := offer_for(item))):
        return None
    assert isinstance(review.correction, dict)
    checked = Checked.model_validate(
        review.correction.get("checked", {}) if "fix" in review.correction else {}
    )
    quotes, shown = checked.quotes or fix.quotes, view_of(item.kind).text
    marks = checked.marks or _marks_of(quotes, offer.draft.quotes, item.marks)
    before, after = _cited(item.marks), _cited(marks)
    return Fixed(
        text=shown(fix.text),
        rewording=[] if same_words(fix.text, item.text) else word_changes(shown(fix.text), shown(item.text)),
        edits=[*_attribute_edits(offer.draft, fix), *_quote_edits(offer, quotes)],
        status=checked.status,
        findings=[finding for finding in checked.findings if finding.flags],
        marks=marks,
        added=[block for block in after if block not in before],
        dropped=[block for block in before if block not in after],
    )


def in_brief(fixed: Fixed) -> list[str]:
    """Name the edits for a list, which has no source to name blocks by."""
    named = [f"{e.name}: {e.now or 'none'} (was {e.was or 'none'})" for e in fixed.edits if e.name]
    citations = [edit.what for edit in fixed.edits if not edit.name]
    return named + [
        f"{wording.counted(citations.count(what), 'citation')} {what}" for what in dict.fromkeys(citations)
    ]


def _attribute_edits(draft: Fix, fix: Fix) -> Iterator[Edit]:
    for name, now in fix.attributes.items():
        if not same_words(now, was := draft.attributes.get(name, "")):
            yield Edit(what="changed", name=wording.humanised(name), was=was, now=now)


def _quote_edits(offer: Offer, quotes: list[Quote]) -> Iterator[Edit]:
    def words(some: list[Quote], block: str | None) -> str:
        return " … ".join(quote.text for quote in some if quote.block == block)

    if offer.most_quotes == 1:
        was, now = (" ".join(quote.text for quote in some) for some in (offer.draft.quotes, quotes))
        if not same_words(was, now):
            yield Edit(
                what="changed", name="Quote", block=quotes[0].block if quotes else None, was=was, now=now
            )
        return
    before, after = ([quote.block for quote in some] for some in (offer.draft.quotes, quotes))
    for block in dict.fromkeys([*after, *before]):
        was, now = words(offer.draft.quotes, block), words(quotes, block)
        if block not in before or block not in after:
            yield Edit(what="added" if block in after else "dropped", block=block, was=was, now=now)
        elif not same_words(was, now):
            yield Edit(what="changed", block=block, was=was, now=now)


def _marks_of(quotes: list[Quote], given: list[Quote], marks: list[Mark]) -> list[Mark]:
    """Mark a fix that has no marks of its own: the blocks of its quotes, and the words that it left."""
    blocks = [quote.block for quote in quotes if quote.block]
    if quotes == given or not blocks:
        return marks
    kept = {quote.block for quote in quotes if quote in given}
    cited = [Mark(role="cited", span=Span(block=block, start=0, end=0)) for block in blocks]
    return cited + [mark for mark in marks if mark.role == "snippet" and mark.span.block in kept]


def _cited(marks: list[Mark]) -> list[str]:
    return list(dict.fromkeys(mark.span.block for mark in marks if mark.role == "cited"))
