"""Duties that a statement makes permissions, and permissions that it makes duties."""

from collections.abc import Iterator

from evaluators.compare.difference import Difference
from evaluators.compare.wording import Wording
from evaluators.text.bounds import Bound
from evaluators.text.modals import Modal
from evaluators.text.words import Range


def changed_modality(ours: Wording, theirs: Wording) -> Iterator[Difference]:
    for modal in ours.modals:
        other = _counterpart(modal, ours, theirs)
        changed = other and {modal.force, other.force} == {"must", "may"} and modal.negated == other.negated
        # "May only be sold to adults" and "must be sold only to adults" are the same duty.
        if other and changed and not (_is_limited(modal, ours) or _is_limited(other, theirs)):
            yield ours.difference("modality", (modal.start, modal.end), theirs, (other.start, other.end))
    if ours.grammar.duty_in_present_tense:
        yield from (
            ours.difference("modality", span, theirs, None) for span in _lone_permissions(ours, theirs)
        )
        yield from (
            ours.difference("modality", None, theirs, span) for span in _lone_permissions(theirs, ours)
        )


def _counterpart(modal: Modal, ours: Wording, theirs: Wording) -> Modal | None:
    """Find the source's modal on the same act, unless one with the same force may be meant."""
    place = ours.place(modal.start, theirs)
    there = [m for m in theirs.modals if place and theirs.gap(m.start) == place.gap]
    act = _act(modal, ours)
    if shares := [ours.share(_act(m, theirs)) * theirs.share(act) for m in theirs.modals]:
        likest = [m for m, share in zip(theirs.modals, shares, strict=True) if share == max(shares) >= 0.5]
        there = there + likest if place and not place.right else there or likest
    if not there and not any(m.force == modal.force for m in theirs.modals):
        # It is reworded too much to be placed, but the source has no such duty or right anywhere.
        kept = {m.force for m in ours.modals}
        there = [m for m in theirs.modals if m.force not in kept and not _is_weak(m, theirs)]
        there = [] if _is_weak(modal, ours) else there
    return there[0] if there and all(m.force != modal.force for m in there) else None


def _act(modal: Modal, text: Wording) -> list[str]:
    """Return the words that a modal governs, up to the next modal."""
    ends = [text.clause(modal.start)[1], *(m.start for m in text.modals if m.start > modal.start)]
    return text.stems_in(modal.end, min(ends))[:6]


def _lone_permissions(text: Wording, other: Wording) -> Iterator[Range]:
    """Find a "may" whose rule the other text lays down in the plain present tense, as a duty."""
    for modal in text.modals:
        place = text.place(modal.start, other)
        if modal.force != "may" or modal.negated or _is_limited(modal, text) or not place:
            continue
        if any(
            _is_cap(bound, text)
            for bound in text.bounds
            if text.phrase(bound.start) == text.phrase(modal.start)
        ):
            continue
        start, end = other.clause(other.offset(place))
        beside = [m for m in other.modals if start <= m.start < end]
        own = text.clause(modal.start)
        further = [m for m in text.modals if own[0] <= m.start < own[1] and m is not modal]
        unanswered = len(beside) <= len(further) and not any(other.gap(m.start) == place.gap for m in beside)
        if unanswered and sum(m.force == "may" for m in beside) <= sum(m.force == "may" for m in further):
            subject = text.stems_in(own[0], modal.start)[-2:]
            if other.share(subject + _act(modal, text)) >= 0.75 and other.share(_act(modal, text)[:1]):
                yield modal.start, modal.end


def _is_cap(bound: Bound, text: Wording) -> bool:
    """Tell a bound that makes "may" a prohibition: "may be no more than"."""
    within = bound.start, bound.end
    return bool(text.find(text.grammar.negation, within)) and not text.find(text.grammar.lateness, within)


def _is_weak(modal: Modal, text: Wording) -> bool:
    return modal.force == "may" and bool(text.find(text.grammar.weak_modal, (modal.start, modal.end)))


def _is_limited(modal: Modal, text: Wording) -> bool:
    start, end = text.phrase(modal.start)
    return bool(text.find(text.grammar.only, (max(start, modal.start - 20), min(end, modal.end + 80))))
