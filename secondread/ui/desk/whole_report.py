"""What the review screen says about a report that is queued as a whole."""

from pydantic import BaseModel

from evaluators.report import ItemStatus
from secondread import wording
from secondread.store.database import Database
from secondread.store.reviews.history import ItemState
from secondread.store.reviews.queue import ItemFilter, StoredItem, count_items, find_items
from secondread.texts.kind import is_text
from secondread.ui.view import View, view_of

_LISTED = 20
_ON_OUTPUT = (
    "Is this output acceptable as a whole? Approve accepts it despite the flag. Reject records it as unfit, "
    "and the exports say so. Neither decides or removes an item."
)
_ON_TEXT = (
    "Is this text acceptable as a whole? Approve clears this flag for the sign-off. Reject keeps the text "
    "from being shown or signed off. Neither decides a statement."
)


class Listed(BaseModel):
    key: int
    text: str
    why: str
    status: ItemStatus
    state: ItemState


class WholeReport(BaseModel):
    question: str
    """What is asked, and what each verdict does."""
    items: list[Listed]
    """The items behind the flag, the likeliest causes first."""
    total: int


def whole_report(db: Database, whole: StoredItem) -> WholeReport:
    view, every = view_of(whole.kind), ItemFilter(report=whole.report_id, state="all")

    def own(check: str | None) -> list[StoredItem]:
        found = find_items(db, every.model_copy(update={"check": check}), _LISTED + 1)
        return [item for item in found if item.position is not None]

    causes = [view.causes.get(finding.check) for finding in whole.findings if finding.flags]
    items = list(
        {item.key: item for check in dict.fromkeys(causes or [None]) for item in own(check)}.values()
    )
    items = items or own(None)
    # Where no item stands out, the report rests on all of them alike.
    items = [item for item in items if _why(item, view)] or items
    return WholeReport(
        question=view.whole_question or (_ON_TEXT if is_text(whole.kind) else _ON_OUTPUT),
        items=[
            Listed(key=i.key, text=view.text(i.text), why=_why(i, view), status=i.status, state=i.state)
            for i in items[:_LISTED]
        ],
        total=count_items(db, every) - 1,
    )


def _why(item: StoredItem, view: View) -> str:
    titles = dict.fromkeys(wording.check_title(item.kind, finding.check) for finding in item.findings)
    unchecked = "Not checked" if item.status == "unassessed" else None
    return " · ".join(filter(None, [view.gist(item), unchecked, *list(titles)[:2]]))
