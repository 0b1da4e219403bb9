"""Puts together what the model reads for a statement: a provision, and the passages that complete it."""

import re
from collections.abc import Sequence

from evaluators.compare.statement import Statement
from evaluators.judges.local.relevance import Relevance
from evaluators.search.definitions import definitions_for
from evaluators.search.passages import Passage
from evaluators.search.provisions import provisions_of
from evaluators.search.retrieval import IndexedSource

Premise = tuple[int, ...]
"""Passages, the most telling first."""

ROOM = 900
"""Characters. A source no longer than this is read whole."""
_CANDIDATES = 8
# A passage joins when its score, with what follows here, comes up to that of the best passage.
_ANY, _SAME_PROVISION, _NEIGHBOUR, _DEFINITION = 3.0, 3.0, 1.0, 4.0
_NEW_WORDS = 45.0
"""What it is worth to hold all of a statement's words that the premise lacks so far."""
_ENOUGH_NEW = 0.05


def premise(found: Relevance, start: Sequence[int], among: Sequence[int], room: int = ROOM) -> Premise:
    """Add to the passages `start` those of `among` that are worth reading with them."""
    statement, best, allowed = found.statement, start[0], set(among)
    source, match = statement.source, statement.body.match
    if source.size <= room:
        return tuple(dict.fromkeys([*start, *found.ranked(among)]))
    own = provisions_of(source).holding(best).numbers
    defining = definitions_for(source, best)
    near = [*found.ranked(among)[:_CANDIDATES], *own, best - 1, best + 1, *defining]
    chosen, waiting = list(start), {number for number in near if number in allowed} - set(start)

    def worth(number: int) -> float:
        new = float(match.weights @ (match.held([*chosen, number]) - match.held(chosen)))
        return (
            float(found.scores[number] - found.scores[best])
            + _ANY
            + _SAME_PROVISION * (number in own)
            + _NEIGHBOUR * (abs(number - best) == 1)
            + _DEFINITION * (number in defining and new >= _ENOUGH_NEW)
            + _NEW_WORDS * new
        )

    while waiting and worth(number := max(sorted(waiting), key=worth)) >= 0:
        waiting.remove(number)
        if len(premise_text(source, [*chosen, number])) <= room:
            chosen.append(number)
    return tuple(chosen)


def premise_text(source: IndexedSource, numbers: Sequence[int]) -> str:
    """Join passages in the source's order, each after its lead-ins."""
    parts: dict[Passage, None] = {}
    for number in sorted(numbers):
        parts |= dict.fromkeys(_with_lead_ins(source.passages[number]))
    return " ".join(_unnumbered(source, passage) for passage in parts)


def pair(statement: Statement, numbers: Sequence[int]) -> tuple[str, str]:
    """Return the premise and the statement as the model reads them. References are checked apart."""
    text = premise_text(statement.source, numbers)
    said = " ".join((statement.body if statement.cited else statement).text.split())
    return text, re.sub(r" (?=[.,]( |$))", "", said)


def _unnumbered(source: IndexedSource, passage: Passage) -> str:
    """Leave out a paragraph's own number, which the model would take for a figure."""
    span = passage.spans[0]
    place = provisions_of(source).blocks[span.block].place
    number, _, rest = passage.text.partition(" ")
    return rest if rest and place and not span.start and number.rstrip(".") == place[-1][1] else passage.text


def _with_lead_ins(passage: Passage) -> list[Passage]:
    chain, lead = [passage], passage.lead
    while lead:
        # An entry that opens a list of its own is no lead-in to the next such entry.
        if len(chain) == 1 or lead.pieces[0].block.depth < chain[0].pieces[0].block.depth:
            chain.insert(0, lead)
        lead = lead.lead
    return chain
