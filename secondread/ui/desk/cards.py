"""An item with all that the review screen needs to draw it."""

from collections.abc import Mapping

from evaluators.correction import Offer
from evaluators.registry import EVALUATORS
from evaluators.report import Role
from secondread import wording
from secondread.kinds import FOLLOW_UPS
from secondread.review.fixes import offer_for
from secondread.store.database import Database
from secondread.store.reports.reader import load_report
from secondread.store.reviews.history import Review, Standing
from secondread.store.reviews.queue import Neighbour, StoredItem
from secondread.ui.desk.changes import Earlier, earlier_form
from secondread.ui.view import Row, Section, View, view_of


class Card(StoredItem):
    noun: str
    check_titles: dict[str, str]
    sections: list[Section]
    beside: Row | None
    context: list[Neighbour]
    earlier: Earlier | None
    offer: Offer | None
    latest: Review | None
    """The last of the reviews that haven't been undone or replaced."""
    for_a_lead: bool
    affects_others: bool
    """A verdict on it may change what comes next, so nothing fetched ahead can be trusted."""
    reasons: list[tuple[str, str]]
    likely_reason: str
    legend: Mapping[Role, str]


def card(db: Database, item: StoredItem) -> Card:
    whole_report = item.position is None
    view = View() if whole_report else view_of(item.kind)
    grounds = view_of(item.kind).grounds if whole_report else None
    sections = grounds(load_report(db, item.report_id)) if grounds else view.sections(item)
    likely = [view.likely_reasons.get(finding.check) for finding in item.findings]
    context = view_of(item.kind).context
    standing = Standing.after(item.reviews)
    return Card(
        **dict(item),
        noun="whole report" if whole_report else view.noun(item) or wording.item_noun(item.kind),
        check_titles=dict(EVALUATORS[item.kind].checks) if item.kind in EVALUATORS else {},
        sections=[section for section in sections if section.rows],
        beside=view.beside(item),
        context=context(db, item.report_id) if context else [],
        earlier=earlier_form(db, item, view),
        offer=offer_for(item),
        latest=standing.second or standing.first,
        for_a_lead=standing.for_a_lead,
        affects_others=item.kind in FOLLOW_UPS or context is not None,
        reasons=[*view.reasons.items(), ("other", "Other")],
        likely_reason=next(filter(None, likely), "other"),
        legend=view.legend,
    )
