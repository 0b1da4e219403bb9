"""Reviewers' edits of sentences, applied to the summary."""

import json
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

from evaluators.compare.difference import mended
from evaluators.compare.differences import differences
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
from evaluators.files import parse_json
from evaluators.judges import Judge
from evaluators.languages import detect_language
from evaluators.report import Item
from evaluators.summaries.evaluation import evaluate
from evaluators.summaries.formats.reader import read
from evaluators.summaries.formats.writer import place_of, write
from evaluators.summaries.model import Range, Summary
from evaluators.summaries.settings import Settings
from evaluators.summaries.statements import attach, split
from evaluators.text.edits import closed_up

Json = dict[str, Any]

_UNSUPPORTED = ("not_in_source", "contradicts_source", "wrong_figure")


def offer(item: Item) -> Offer:
    findings = item.findings
    if any(finding.check == "number_changed" and not finding.difference for finding in findings):
        # Release 0.1.0 stored no differences, so they are worked out again from the item's passages.
        given = " ".join(passage["text"] for passage in item.details["passages"])
        found = differences(item.text, given, detect_language(item.text))
        findings = [difference.finding(item.text, [], "critical") for difference in found]
    text = mended(item.text, findings)
    suggested = Fix(text=text) if text != item.text else None
    return Offer(draft=Fix(text=item.text), suggested=suggested, most_quotes=0)


def correct(original: Original, verdicts: Sequence[Decided]) -> Corrected:
    rejected = [one for one in verdicts if not one.approved]
    left_out = [Remark(one.item.id, one.item.text, "Rejected.") for one in rejected if not one.fix]
    return Corrected(_edited(original, rejected)[0], len(rejected) - len(left_out), left_out)


def recheck(original: Original, one: Decided, judge: Judge, settings: Settings) -> Item:
    """Within the whole summary, on which a sentence's relevance and its need of a citation depend."""
    data, spans = _edited(original, [one])
    return rechecked(one.item.id, evaluate(read(data), judge, settings).items, spans[one.position])


def _edited(original: Original, rejected: Sequence[Decided]) -> tuple[Json, dict[int, Range]]:
    """The data, and where each sentence that stays now stands, by its position."""
    summary: Summary = original.model
    sentences, _ = split(summary.text)
    attach(summary.grounding, sentences)
    fixes = {one.position: one.fix for one in rejected}
    text, done, spans = "", 0, {}
    for position, sentence in enumerate(sentences):
        text, done = text + summary.text[done : sentence.span[0]], sentence.span[1]
        if position in fixes and fixes[position] is None:
            text, done = closed_up(text, summary.text, done)
            continue
        new = _wording(fixes.get(position), sentence.text)
        spans[position], text = (len(text), len(text) + len(new)), text + new
    text += summary.text[done:]
    data = deepcopy(original.data)
    if text != summary.text:
        owner, key = place_of(data, "summary") or (data, "summary")
        if isinstance(inner := owner[key], dict):
            owner, key = inner, next(name for name in ("text", "summary", "content") if name in inner)
        owner[key] = text
        owners = [
            [p for p, s in enumerate(sentences) if any(g is e for e in s.listed)] for g in summary.grounding
        ]
        _reground(data, owners, text, spans, fixes)
    return data, spans


def _wording(fix: Fix | None, given: str) -> str:
    if fix and not fix.text.strip():
        raise InputError("The sentence has no text. To leave it out, reject it without a fix.")
    if fix and fix.quotes:
        raise InputError("A sentence has no quotes to change.")
    return given if fix is None or same_words(fix.text, given) else fix.text.strip()


def _reground(
    data: Json, owners: list[list[int]], text: str, spans: dict[int, Range], fixes: dict[int, Fix | None]
) -> None:
    """The summarizer's list of sources follows its sentences: by their words, and by their numbers."""
    if not owners or not (place := place_of(data, "grounding")):
        return
    given, ends = place[0][place[1]], [sentence.span[1] for sentence in split(text)[0]]
    entries = []
    for entry, own in zip(parse_json(given) if isinstance(given, str) else given, owners, strict=True):
        staying = [position for position in own if position in spans]
        if own and not staying:
            continue
        if entry.get("statement") and any(position in fixes for position in own):
            entry["statement"] = " ".join(text[slice(*spans[position])] for position in staying)
        if staying and isinstance(entry.get("statementIndex"), int):
            entry["statementIndex"] += sum(end <= spans[staying[0]][0] for end in ends) - own[0]
        entries.append(entry)
    place[0][place[1]] = json.dumps(entries, ensure_ascii=False) if isinstance(given, str) else entries


def label(original: Original, verdicts: Sequence[Decided]) -> Iterator[Labelled]:
    """Against the whole source, as the judge was asked. A fault in a citation says nothing of the claim."""
    source = "\n\n".join(block.text for block in original.model.passages if block.text)
    for one in verdicts:
        if one.approved or one.reason in _UNSUPPORTED:
            yield Labelled(one.item, source, one.approved)


CORRECTIONS = Corrections(offer=offer, recheck=recheck, correct=correct, write=write, label=label)
