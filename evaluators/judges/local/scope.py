"""Narrows a source to the part on which a statement claims to rest, by the document's structure."""

from dataclasses import dataclass
from typing import Literal

from evaluators.compare.kinds.references import mentions
from evaluators.compare.restatement.context import is_affirmed
from evaluators.compare.speakers import said_by_others, speaks_for
from evaluators.compare.statement import Statement
from evaluators.judges.local.relevance import Relevance
from evaluators.languages import words_of
from evaluators.search.provisions import provisions_of


@dataclass(frozen=True)
class Scope:
    kind: Literal["source", "reference", "court"]
    """It is the whole source, the provisions that the statement cites, or the court's own words."""
    passages: list[int]


def scope_of(found: Relevance) -> Scope:
    statement, everything = found.statement, range(len(found.scores))
    others = said_by_others(statement.source, statement.source_language)
    cited = sorted(set(statement.cited)) if _cites_its_source(found) else []
    court = words_of(statement.language).judgments.deciding_court
    if 0 < len(others) < len(everything) and others.issuperset(cited) and speaks_for(court, statement):
        return Scope("court", [number for number in everything if number not in others])
    return Scope("reference", cited) if cited else Scope("source", list(everything))


def may_rest_on(statement: Statement, passage: int) -> bool:
    """Tell whether a passage that says what a statement does also fits its references and its speaker."""
    index, judgments = provisions_of(statement.source), words_of(statement.language).judgments
    known = {place[0][1] for place in index.mentioned}
    if not all(index.passages_of(pointer) or pointer.place[0][1] in known for pointer in statement.pointers):
        return False
    is_others = passage in said_by_others(statement.source, statement.source_language)
    any_court = f"{judgments.deciding_court}\n{judgments.court}"
    return is_affirmed(statement, passage) and not (is_others and speaks_for(any_court, statement))


def _cites_its_source(found: Relevance) -> bool:
    """Tell "Article 33 requires" from "the measures under Article 32", which may be what Article 33 says."""
    statement, best = found.statement, found.ranked()[0]
    index = provisions_of(statement.source)
    return best in statement.cited or any(
        index.passages_of(each) and (each in statement.pointers or not mentions(statement, best, each))
        for each in statement.references
    )
