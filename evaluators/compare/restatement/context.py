"""Tells whether a passage means, where it stands, what its words say when they are taken out."""

import re
from collections.abc import Sequence

from evaluators.compare.restatement.omissions import speaker
from evaluators.compare.statement import Statement
from evaluators.compare.wording import Wording, wording
from evaluators.languages import either, phrase, words_of
from evaluators.search.provisions import provisions_of

_REACH = 40
"""So many passages back, a heading still says whose words these are."""


def is_affirmed(statement: Statement, number: int) -> bool:
    """Tell the document's own word from a question, and from a party's view without its speaker."""
    if statement.reading(number).endswith("?") and not statement.text.endswith("?"):
        return False
    return bool(speaker(statement.language).search(statement.text)) or not _is_a_view(statement, number)


def stands_alone(statement: Statement, number: int, others: Sequence[int]) -> bool:
    """Tell whether a passage needs no heading: it is no bare entry, and no twin of it gives other figures."""
    passage = statement.source.passages[number]
    if passage.pieces[0].block.kind == "li" and not passage.lead and passage.text[-1].isalnum():
        own = wording(passage.text, statement.source_language)
        if not (own.modals or own.measures or own.find(own.grammar.to_be)):
            return False
    own, *rest = (wording(statement.reading(n), statement.source_language) for n in (number, *others))
    twins = (other for other in rest if other.stems == own.stems and _amounts(other) != _amounts(own))
    return number in statement.cited or not any(twins)


def _amounts(text: Wording) -> list[tuple[object, str]]:
    return [measure.key for measure in text.measures if measure.unit or measure.kind == "date"]


def _is_a_view(statement: Statement, number: int) -> bool:
    source, language = statement.source, statement.source_language
    known, block = words_of(language).numbering, provisions_of(source).block_of(number)
    # Facts are told in the past. A "should" among them is someone's opinion.
    if block.role == "view" or (
        block.role == "facts" and wording(statement.reading(number), language).modals
    ):
        return True
    if block.role or any(unit in ("article", "§", "clause") for unit, _ in block.place):
        return False
    earlier = block.text[: source.passages[number].spans[0].start]
    if phrase(rf"{either(known.party, known.referring_court)}[^.]{{0,40}}? {either(known.argues)}").search(
        earlier
    ):
        return True
    above = [provisions_of(source).block_of(n) for n in reversed(range(max(0, number - _REACH), number))]
    # A view goes on until the court is heard again.
    if next((other.role for other in above if other.role), None) == "view":
        return not phrase(known.court_speaks).search(block.text)
    heading = next((other.text for other in above if other.kind.startswith("h")), "")
    return bool(re.match(rf"[\W\d]*{either(known.view_heading)}", heading, re.IGNORECASE))
