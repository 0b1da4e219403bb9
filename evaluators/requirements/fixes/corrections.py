"""Applies reviewers' verdicts, choices and fixes to the extractor's own output."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rapidfuzz import fuzz, process

from evaluators.correction import (
    Corrected,
    Corrections,
    Decided,
    Labelled,
    Original,
    Pairs,
    Remark,
    same_words,
)
from evaluators.files.origin import origin_of
from evaluators.files.writer import Written
from evaluators.judges import Judge
from evaluators.report import Item
from evaluators.requirements.checks.duplicate_questions import duplicate_questions
from evaluators.requirements.checks.duplicates import find_duplicates
from evaluators.requirements.checks.quotes import Located, locate
from evaluators.requirements.checks.references import law_of, with_references
from evaluators.requirements.fixes.annotations import annotated
from evaluators.requirements.fixes.duplicates import compared_with, dropped_duplicates, dropped_items
from evaluators.requirements.fixes.edits import edited
from evaluators.requirements.fixes.offers import offer
from evaluators.requirements.formats.fields import read_requirement
from evaluators.requirements.formats.reader import ExtractionOrigin
from evaluators.requirements.formats.totals import recomputed
from evaluators.requirements.formats.writer import write
from evaluators.requirements.items import assess, item_of
from evaluators.requirements.model import Extraction, Requirement
from evaluators.requirements.settings import Settings

_RIVALS = 20
"""How many of the most similar requirements a fixed one is compared with for duplicates."""
_UNSUPPORTED = ("wrong_figure", "wrong_force", "not_in_source")


def correct(original: Original, verdicts: Sequence[Decided]) -> Corrected:
    extraction: Extraction = original.model
    requirements, entries = list(extraction.requirements), list(_entries(original.data))
    own = [one for one in verdicts if one.position < len(requirements)]
    dropped = _dropped(own, requirements)
    fixed = [one for one in own if one.fix and one.position not in dropped]
    for one in fixed:
        entries[one.position], requirements[one.position] = _fixed(original, one)
    kept = [position for position in range(len(entries)) if position not in dropped]
    data: Any = [entries[position] for position in kept]
    if isinstance(original.data, dict):
        data = recomputed(original.data | {"requirements": data}, [requirements[p] for p in kept], extraction)
    left_out = [
        Remark(requirements[position].id, requirements[position].description, why)
        for position, why in sorted(dropped.items())
    ]
    missed = [
        Remark(one.item.id, one.item.text, "An obligation was missed here, and is still to be extracted.")
        for one in verdicts
        if one.position >= len(requirements) and not one.approved
    ]
    return Corrected(data, len(fixed), left_out, missed)


def annotate(
    original: Original, items: Iterable[Item], verdicts: Sequence[Decided]
) -> tuple[Corrected, Written] | None:
    if "register" not in origin_of(original.data, ExtractionOrigin):
        return None
    requirements = original.model.requirements
    dropped = _dropped([one for one in verdicts if one.position < len(requirements)], requirements)
    return annotated(original, items, verdicts, dropped)


def _entries(data: Any) -> list[Any]:
    return (data if isinstance(data, list) else data["requirements"]) or []


def _fixed(original: Original, one: Decided) -> tuple[dict[str, Any], Requirement]:
    assert one.fix
    old: Requirement = original.model.requirements[one.position]
    entry = edited(_entries(original.data)[one.position], old, one.fix, original.model)
    return entry, replace(read_requirement(entry, "", 1, old.iteration), id=old.id, given_id=old.given_id)


def _dropped(verdicts: Sequence[Decided], requirements: list[Requirement]) -> dict[int, str]:
    """Return the positions of the requirements to leave out, each with the reason."""
    rejected = [one for one in verdicts if not (one.approved or one.fix or compared_with(one))]
    named = {position: (r.id, r.rule_type, r.description) for position, r in enumerate(requirements)}
    why = {one.item.id: "Rejected." for one in rejected} | dropped_duplicates(named, verdicts)
    return {position: why[r.id] for position, r in enumerate(requirements) if r.id in why}


def recheck(original: Original, one: Decided, judge: Judge, settings: Settings) -> Item:
    """Assess one fixed requirement alone, so that a long extraction takes hardly more time."""
    extraction: Extraction = original.model
    _, fixed = _fixed(original, one)
    alone = replace(extraction, requirements=[fixed])
    tiers = settings.thresholds.hallucination.confidence_tiers
    [assessment] = assess(alone, _locate([fixed], extraction), judge, tiers, law_of(extraction))
    peers = {
        position: other.description
        for position, other in enumerate(extraction.requirements)
        if other.rule_type == fixed.rule_type and position != one.position
    }
    likest = process.extract(fixed.description, peers, scorer=fuzz.token_sort_ratio, limit=_RIVALS)
    order = sorted([one.position, *(position for *_, position in likest)])
    rivals = [fixed if position == one.position else extraction.requirements[position] for position in order]
    duplicates = find_duplicates(rivals, settings.thresholds.deduplication.similarity)
    questions = duplicate_questions(rivals, [assessment.language] * len(rivals), duplicates)
    item = item_of(assessment, questions.get(order.index(one.position)), extraction.source is not None)
    if extraction.source is None:
        # The blocks are then the quotes themselves, and these spans are not of the ones on the screen.
        item.marks = []
        for finding in item.findings:
            finding.evidence = []
    return item


def _locate(some: list[Requirement], extraction: Extraction) -> list[Located]:
    """Locate some requirements as if among all. Chunk ids are checked if any requirement names one."""
    chunks = {chunk.id for chunk in extraction.source.chunks} if extraction.source else set()
    naming = next(([r] for r in extraction.requirements if r.chunk_id in chunks), [])
    located = locate(replace(extraction, requirements=some + naming))[1]
    return with_references(extraction, law_of(extraction), some, located[: len(some)])


def label(original: Original, verdicts: Sequence[Decided]) -> Iterator[Labelled]:
    requirements = original.model.requirements
    labelled = [one for one in verdicts if one.position < len(requirements) and _is_on_description(one)]
    places = _locate([requirements[one.position] for one in labelled], original.model) if labelled else []
    for one, place in zip(labelled, places, strict=True):
        if place.passage:
            yield Labelled(one.item, "\n\n".join(block.text for block in place.passage.blocks), one.approved)


def _is_on_description(one: Decided) -> bool:
    """Tell whether a verdict is on the description, and not on a duplicate, a quote or an attribute."""
    if one.item.details["needs_source"] or one.choice not in (None, "both_right"):
        return False
    if one.approved or one.reason not in _UNSUPPORTED:
        return one.approved
    if one.fix:
        return not same_words(one.fix.text, one.item.text)
    in_an_attribute = any(finding.check == "number_changed" for finding in one.item.findings)
    return one.reason != "wrong_figure" or bool(one.item.details["differs"]) or not in_an_attribute


CORRECTIONS = Corrections(
    offer=offer,
    recheck=recheck,
    correct=correct,
    write=write,
    label=label,
    annotate=annotate,
    pairs=Pairs("duplicate", dropped_items),
)
