"""Says how many items were not checked and what would check them, in the terminal and on the pages."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from evaluators.registry import EVALUATORS
from evaluators.report import Item, Report
from secondread import wording


class Cause(NamedTuple):
    """What left items unchecked."""

    kind: str
    judge: str
    judge_failed: bool
    needs_source: bool
    not_sampled: bool
    """The judge was not asked. Such an item has an empty list of blocks `to_read`."""
    set_aside: bool
    """Only checks that are off or low flagged them."""
    open_question: bool
    """The judge could not answer one of the firm's own questions."""


def count_unchecked(report: Report) -> Counter[Cause]:
    failed = report.status == "incomplete"
    return Counter(
        Cause(
            report.kind,
            report.judge,
            failed,
            bool(item.details.get("needs_source")),
            item.details.get("to_read") == [],
            "set_aside" in item.details,
            "left_open_by" in item.details,
        )
        for item in report.items
        if item.status == "unassessed"
    )


def why_unchecked(item: Item) -> str | None:
    """Return why an item was not checked, or None if it was. Earlier releases stored no reason."""
    if item.status != "unassessed":
        return None
    return item.details.get("why_unchecked") or "Nothing was compared with a source."


def ways_out(counts: Mapping[Cause, int], *, as_options: bool = False) -> list[str]:
    """Say for each cause how many items it left, and what to do. `as_options` is for the command line."""
    return [
        f"{wording.counted(count, wording.item_noun(cause.kind))} {'was' if count == 1 else 'were'} "
        f"not checked. {_remedy(cause, 'it' if count == 1 else 'them', as_options)}"
        for cause, count in sorted(counts.items())
        if count
    ]


def _remedy(cause: Cause, them: str, as_options: bool) -> str:
    if cause.set_aside:
        return f"Only a check that the firm's rules turn off or lower flagged {them}, which is no proof."
    if cause.open_question and not cause.judge_failed:
        return f"The judge could not answer one of the firm's own questions, so a person has to read {them}."
    if cause.needs_source:
        how = "with --source FILE" if as_options else "together with the source"
        return f"No source was given. To check {them}, evaluate again {how}."
    if cause.judge_failed:
        return f"The judge failed. To check {them}, evaluate again."
    if cause.not_sampled:
        return f"Only a sample was judged. To check {them}, turn sampling off in the settings."
    readers = list(EVALUATORS[cause.kind].reading_judges) if cause.kind in EVALUATORS else []
    if not (stronger := readers[readers.index(cause.judge) + 1 :] if cause.judge in readers else readers):
        return f"The {cause.judge} judge could not tell, so a person has to read {them}."
    options, names = " or ".join(f"--judge {name}" for name in stronger), " or the ".join(stronger)
    other = options if as_options else f"the {names} judge"
    return f"The {cause.judge} judge could not tell; {other} would read {them}."
