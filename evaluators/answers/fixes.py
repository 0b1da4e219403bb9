"""Reviewers' edits of statements and their footnotes, applied to the answer."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from evaluators.answers.citing.markers import notes_in
from evaluators.answers.evaluation import evaluate
from evaluators.answers.formats.writer import with_text, write
from evaluators.answers.items import note_name
from evaluators.answers.model import Answer
from evaluators.answers.settings import Settings
from evaluators.correction import (
    Corrected,
    Corrections,
    Decided,
    Fix,
    Labelled,
    Offer,
    Original,
    Remark,
    rechecked,
    same_words,
)
from evaluators.errors import InputError
from evaluators.judges import Judge
from evaluators.report import Item
from evaluators.text.edits import closed_up
from evaluators.text.words import Range

_UNSUPPORTED = ("not_in_source", "contradicts_source", "wrong_figure")


def offer(item: Item) -> Offer:
    draft = Fix(text=item.text, attributes=item.details["notes"])
    mended = dict(item.details["mended"])
    suggested = Fix(text=mended.pop("text", item.text), attributes=draft.attributes | mended)
    return Offer(draft=draft, suggested=suggested if suggested != draft else None, most_quotes=0)


def correct(original: Original, verdicts: Sequence[Decided]) -> Corrected:
    rejected = [one for one in verdicts if not one.approved]
    left_out = [Remark(one.item.id, one.item.text, "Rejected.") for one in rejected if not one.fix]
    text, _ = _edited(original.model.text, rejected)
    data = original.data if text == original.model.text else with_text(original.data, text)
    return Corrected(data, len(rejected) - len(left_out), left_out)


def recheck(original: Original, one: Decided, judge: Judge, settings: Settings) -> Item:
    """Check the fix within the whole text, on which "ibid." and short names rest."""
    answer: Answer = original.model
    text, spans = _edited(answer.text, [one])
    report = evaluate(replace(answer, text=text), judge, settings, only=spans[one.position])
    return rechecked(one.item.id, report.items, spans[one.position])


def _edited(text: str, rejected: Sequence[Decided]) -> tuple[str, dict[int, Range]]:
    """Return the text, and where each fixed statement now stands, by its position."""
    notes = {note_name(note): note for note in notes_in(text).values()}
    changes: dict[Range, tuple[int | None, str | None]] = {}
    for one in rejected:
        start, end = one.item.details["span"]
        for name, words in _attributes(one).items():
            changes[notes[name].content] = None, " ".join(words.split())
        changes[start, end] = one.position, _wording(one.fix, text[start:end]) if one.fix else None
    result, done, spans = "", 0, dict[int, Range]()
    for (start, end), (position, new) in sorted(changes.items()):
        if start < done:  # A footnote that is a statement too has been changed already.
            continue
        result, done = result + text[done:start], end
        if new is None:
            result, done = closed_up(result, text, done)
            continue
        spans |= {} if position is None else {position: (len(result), len(result) + len(new))}
        result += new
    return _without_orphans(result + text[done:], text), spans


def _attributes(one: Decided) -> dict[str, str]:
    """Return the footnotes that a fix changes."""
    given, own = one.fix.attributes if one.fix else {}, one.item.details["notes"]
    if unknown := given.keys() - own.keys():
        raise InputError(f"The statement has no {min(unknown)}.")
    if not all(map(str.strip, given.values())):
        raise InputError("A footnote has no text. To leave it out, take its marker out of the statement.")
    return {name: words for name, words in given.items() if not same_words(words, own[name])}


def _wording(fix: Fix, given: str) -> str:
    if not fix.text.strip():
        raise InputError("The statement has no text. To leave it out, reject it without a fix.")
    if fix.quotes:
        raise InputError("A statement has no quotes to change.")
    return given if same_words(fix.text, given) else fix.text.strip()


def _without_orphans(text: str, before: str) -> str:
    """Drop each footnote whose last marker was taken out."""
    for label in notes_in(before):
        marker = f"[^{label}]"
        if text.count(marker) == 1 < before.count(marker):
            text = re.sub(rf"(?m)^[ \t]*{re.escape(marker)}:.*\n?", "", text)
    return text


def label(original: Original, verdicts: Sequence[Decided]) -> Iterator[Labelled]:
    """Label a statement against the sources that it rests on. A wrong citation says nothing of its claim."""
    answer: Answer = original.model
    documents = [source.document for source in answer.sources if source.document]
    for one in verdicts:
        ids = {mark.span.block for mark in one.item.marks}
        own = [document for document in documents if any(block.id in ids for block in document.blocks)]
        if own and (one.approved or one.reason in _UNSUPPORTED):
            source = "\n\n".join(block.text for document in own for block in document.blocks if block.text)
            yield Labelled(one.item, source, one.approved)


CORRECTIONS = Corrections(offer=offer, recheck=recheck, correct=correct, write=write, label=label)
