"""The files and rows that have no report, as every page shows them."""

from collections.abc import Sequence

from secondread import wording
from secondread.store.reports.refusals import Standing, StoredRefusal
from secondread.ui.widgets import markup

_IN_SIGHT = 5
_LISTED = 500
_FOLDED: dict[Standing, str] = {
    "given_again": "Refused, and given again in a later upload",
    "dismissed": "Refused, and marked by a lead as dealt with",
    "passed_over": "Passed over, as they lay in a folder and are no input",
}


def show_refusals(refusals: Sequence[StoredRefusal]) -> bool:
    """Name what still stands and fold the rest. Return whether anything still stands."""
    standing = [refusal for refusal in refusals if refusal.standing == "open"]
    if standing:
        what = "1 file or row was" if len(standing) == 1 else f"{len(standing):,} files or rows were"
        first = (f"Refused: {refusal}" for refusal in standing[:_IN_SIGHT])
        more = _folded("The others", standing[_IN_SIGHT:])
        markup.notice("failed", markup.lines(f"{what} not checked.", *first, more))
    folded = (_folded(words, [r for r in refusals if r.standing == one]) for one, words in _FOLDED.items())
    if rest := markup.lines(*folded):
        markup.text(markup.muted(rest))
    return bool(standing)


def refused_badge(count: int) -> object:
    return count and markup.badge("failed", f"{count:,} refused")


def _folded(words: str, refusals: Sequence[StoredRefusal]) -> object:
    beyond = len(refusals) - _LISTED
    rest = [f"And {wording.counted(beyond, 'other')}."] if beyond > 0 else []
    return markup.disclosure(f"{words} ({len(refusals):,})", [*map(str, refusals[:_LISTED]), *rest])
