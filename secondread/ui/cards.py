"""An item with all that the review screen needs to draw it."""

from collections.abc import Mapping

from evaluators.report import Role
from secondread import wording
from secondread.store.queue import StoredItem
from secondread.ui.view import Section, View, view_of


class Card(StoredItem):
    noun: str
    check_titles: dict[str, str]
    sections: list[Section]
    reasons: list[tuple[str, str]]
    likely_reason: str
    legend: Mapping[Role, str]


def card(item: StoredItem) -> Card:
    whole_report = item.position is None
    view = View() if whole_report else view_of(item.kind)
    likely = [view.likely_reasons.get(finding.check) for finding in item.findings if finding.flags]
    return Card(
        **dict(item),
        noun="whole report" if whole_report else wording.item_noun(item.kind),
        check_titles={f.check: wording.check_title(item.kind, f.check) for f in item.findings},
        sections=[section for section in view.sections(item) if section.rows],
        reasons=[*view.reasons.items(), ("other", "Other")],
        likely_reason=next(filter(None, likely), "other"),
        legend=view.legend,
    )
