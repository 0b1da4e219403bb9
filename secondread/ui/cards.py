"""An item with all that the review screen needs to draw it."""

from collections.abc import Mapping

from evaluators.report import Role
from secondread import wording
from secondread.store.database import Database
from secondread.store.queue import Neighbour, StoredItem, neighbours
from secondread.ui.view import Row, Section, View, view_of


class Card(StoredItem):
    noun: str
    check_titles: dict[str, str]
    sections: list[Section]
    beside: Row | None
    context: list[Neighbour]
    reasons: list[tuple[str, str]]
    likely_reason: str
    legend: Mapping[Role, str]


def card(db: Database, item: StoredItem) -> Card:
    whole_report = item.position is None
    view = View() if whole_report else view_of(item.kind)
    likely = [view.likely_reasons.get(finding.check) for finding in item.findings if finding.flags]
    return Card(
        **dict(item),
        noun="whole report" if whole_report else view.noun(item) or wording.item_noun(item.kind),
        check_titles={f.check: wording.check_title(item.kind, f.check) for f in item.findings},
        sections=[section for section in view.sections(item) if section.rows],
        beside=view.beside(item),
        context=neighbours(db, item.report_id) if view_of(item.kind).in_context else [],
        reasons=[*view.reasons.items(), ("other", "Other")],
        likely_reason=next(filter(None, likely), "other"),
        legend=view.legend,
    )
