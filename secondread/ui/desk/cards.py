"""An item with all that the review screen needs to draw it."""

from collections.abc import Mapping

from evaluators.correction import Offer, same_words
from evaluators.firm.rules import FIRM_CHECKS
from evaluators.registry import EVALUATORS
from evaluators.report import Mark, Role
from secondread import wording
from secondread.kinds import FOLLOW_UPS
from secondread.markdown import Line, laid_out
from secondread.review.corrections import fix_in
from secondread.review.dropped import dropped_with
from secondread.review.fixes import offer_for
from secondread.store.database import Database
from secondread.store.reports.unchecked import with_three_outcomes
from secondread.store.reviews.context import Neighbour, RunningText
from secondread.store.reviews.history import Review, Standing
from secondread.store.reviews.queue import StoredItem, verdicts_on
from secondread.store.texts.statements import statements_of
from secondread.texts.kind import is_text, text_kind
from secondread.ui.desk.changes import Earlier, earlier_form
from secondread.ui.desk.fixed import Fixed, fixed_form
from secondread.ui.desk.sources import ListedSource, listed_sources
from secondread.ui.desk.whole_report import WholeReport, whole_report
from secondread.ui.view import Row, Section, StandIn, View, view_of
from secondread.unchecked import why_unchecked


class Card(StoredItem):
    noun: str
    check_titles: dict[str, str]
    sections: list[Section]
    beside: Row | None
    dropped: dict[str, str]
    """Why this item, or the other of its pair, was dropped as a duplicate, by the item's id."""
    fixed: Fixed | None
    whole: WholeReport | None
    stand_ins: Mapping[str, StandIn]
    sources: list[ListedSource]
    """One for each document, if they are shown one at a time."""
    question: str
    context: list[Neighbour]
    layout: list[Line]
    """The text that the item and its neighbours are part of."""
    why_unchecked: str | None
    three_outcomes: bool
    """In its report, an item that passed is backed, and not merely unflagged."""
    earlier: Earlier | None
    offer: Offer | None
    suggested_text: str | None
    """The text of the suggested fix, as people read it."""
    suggested_edits: list[str]
    latest: Review | None
    """The last of the reviews that haven't been undone or replaced."""
    for_a_lead: bool
    affects_others: bool
    """A verdict on it may change what comes next, so nothing fetched ahead can be trusted."""
    reasons: list[tuple[str, str]]
    likely_reason: str
    legend: Mapping[Role, str]


def card(db: Database, item: StoredItem) -> Card:
    whole, of_kind = item.position is None, view_of(item.kind)
    view = View() if whole else of_kind
    sections, beside, fixed = view.sections(item), view.beside(item), fixed_form(item)
    marks = [*item.marks, *(fixed.marks if fixed else ())]
    dropped, on_card = dropped_with(db, [item]), (item.id, beside and beside.label)
    likely = [view.likely_reasons.get(finding.check) for finding in item.findings]
    text = text_kind(item.kind) if is_text(item.kind) else None
    running = statements_of(db, item.report_id, text.noun) if text else RunningText()
    shows_a_pass = item.status == "passed" or text is not None
    standing, offer = Standing.after(item.reviews), offer_for(item)
    return Card(
        **dict(item) | {"choices": view.choices(item)},
        noun="whole report" if whole else view.noun(item) or wording.item_noun(item.kind),
        check_titles=_check_titles(item),
        sections=[section for section in sections if section.rows],
        beside=beside,
        dropped={id: why for (_, id), why in dropped.items() if id in on_card},
        fixed=fixed,
        whole=whole_report(db, item) if whole else None,
        stand_ins=of_kind.stand_ins,
        sources=_sources(db, item, marks, sections) if of_kind.sources_apart else [],
        question=running.question,
        context=_with_fixes(db, running, of_kind),
        layout=_layout(running, item, text.markers) if text else [],
        why_unchecked=why_unchecked(item),
        three_outcomes=shows_a_pass and bool(with_three_outcomes(db, [item.report_id])),
        earlier=earlier_form(db, item, view),
        offer=offer,
        suggested_text=view.text(offer.suggested.text) if offer and offer.suggested else None,
        suggested_edits=view.suggested_edits(offer) if offer else [],
        latest=standing.second or standing.first,
        for_a_lead=standing.for_a_lead,
        affects_others=item.kind in FOLLOW_UPS or text is not None,
        reasons=[*view.reasons.items(), ("other", "Other")],
        likely_reason=next(filter(None, likely), "other"),
        legend=_legend(view, item),
    )


def _with_fixes(db: Database, running: RunningText, view: View) -> list[Neighbour]:
    if not (rejected := [one.key for one in running.items if one.state == "rejected"]):
        return running.items
    fixes = {one.item: fix.text for one in verdicts_on(db, rejected) if (fix := fix_in(one))}
    for one in running.items:
        if text := fixes.get(one.key):
            one.fixed = "" if same_words(text, running.text[slice(*one.span)]) else view.text(text)
    return running.items


def _sources(
    db: Database, item: StoredItem, marks: list[Mark], sections: list[Section]
) -> list[ListedSource]:
    blocks = [
        *(mark.span.block for mark in marks),
        *(span.block for finding in item.findings for span in finding.evidence),
        *(finding.suggestion for finding in item.findings),
        *(row.block for section in sections for row in section.rows),
    ]
    return listed_sources(db, item.documents, blocks)


def _check_titles(item: StoredItem) -> dict[str, str]:
    """Include the checks that the item doesn't have, since a fix may bring them on."""
    own = EVALUATORS[item.kind].checks if item.kind in EVALUATORS else {}
    checks = [*own, *FIRM_CHECKS, *(finding.check for finding in item.findings)]
    return {check: wording.check_title(item.kind, check) for check in checks}


def _layout(running: RunningText, item: StoredItem, markers: bool) -> list[Line]:
    spans = {one.key: one.span for one in running.items}
    offset, _ = spans.get(item.key, (0, 0))
    differs = [(offset + start, offset + end) for start, end in item.details.get("differs", [])]
    return laid_out(running.text, spans, differs, markers=markers)


def _legend(view: View, item: StoredItem) -> Mapping[Role, str]:
    """An item that was not checked has nothing to correct, so what is suggested is where to read."""
    if item.status != "unassessed":
        return view.legend
    roles = {mark.role for mark in item.marks}
    legend: dict[Role, str] = {**view.legend, "suggested": "Likeliest passages"}
    return {role: words for role, words in legend.items() if role in roles}
