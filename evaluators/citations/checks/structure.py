"""Checks that the output is complete, and is about the teachings that were given."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from evaluators.citations.model import Extraction


@dataclass(frozen=True)
class Defect:
    kind: str
    """Each kind costs points once."""
    message: str
    teaching_id: str | None = None


def defects(extraction: Extraction) -> list[Defect]:
    return list(dict.fromkeys([*_in_ids(extraction), *_in_entries(extraction), *_in_totals(extraction)]))


def _in_ids(extraction: Extraction) -> Iterator[Defect]:
    given = Counter(teaching.id for teaching in extraction.teachings)
    answered = Counter(entry.teaching_id for entry in extraction.entries)
    for name in given:
        if name not in answered:
            yield Defect("ids", "The citation stage left this teaching out.", name)
        if (times := max(given[name], answered[name])) > 1:
            yield Defect("repeats", f"This teaching's id is used {times} times.", name)
    for name in answered:
        if not name:
            yield Defect("ids", "The output has an entry without a teaching id.")
        elif name not in given:
            yield Defect("ids", f"The output has citations for {name}, which is not among the teachings.")


def _in_entries(extraction: Extraction) -> Iterator[Defect]:
    given = {teaching.id for teaching in extraction.teachings}
    for entry in extraction.entries:
        if (name := entry.teaching_id) not in given:
            continue
        if not entry.citations:
            yield Defect("citations", "This teaching cites no block.", name)
        for number, citation in enumerate(entry.citations, 1):
            if not citation.block_id:
                yield Defect("fields", f"Citation {number} names no block.", name)
            if not citation.snippet:
                yield Defect("fields", f"Citation {number} has no quote.", name)
        if entry.lacks_validation:
            message = "The pipeline's account of the links (relationshipValidation) is missing or incomplete."
            yield Defect("validation", message, name)


def _in_totals(extraction: Extraction) -> Iterator[Defect]:
    if not (totals := extraction.totals):
        return
    if totals.missing_parts:
        yield Defect("metadata", f"The output's metadata lacks {', '.join(totals.missing_parts)}.")
    stated, count = totals.stated.get("totalTeachings"), len({t.id for t in extraction.teachings})
    # A total that counts the output's own entries only repeats a fault in the ids.
    if stated is not None and stated not in (count, len(extraction.entries)):
        yield Defect("total", f"The output counts {stated:g} teachings, but there are {count}.")
