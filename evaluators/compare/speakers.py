"""Whose words a passage of a judgment gives, and as whose a statement gives them."""

from evaluators.compare.statement import Statement
from evaluators.languages import either, phrase, words_of
from evaluators.search.provisions import provisions_of
from evaluators.search.retrieval import IndexedSource, kept_with_source

_OPENING = 25
"""Characters."""


def speaks_for(court: str, statement: Statement) -> bool:
    """Tell whether a statement gives its content as that of this court, and names no other speaker."""
    text, known = statement.text, words_of(statement.language)
    judgments, numbering = known.judgments, known.numbering
    if not (named := phrase(court).search(text)):
        return False
    # Whoever is named well after the court is what it speaks of, unless that one speaks in turn.
    opening = phrase(f"{judgments.asked}\n{numbering.referring_court}").search(text)
    speaks = rf"{either(numbering.party, numbering.referring_court)}[^.]{{0,40}}? {either(numbering.argues)}"
    reports = phrase(rf"{speaks}|{either(judgments.someone_else)}\w*").search(text)
    return not (reports or (opening and opening.start() < named.end() + _OPENING))


@kept_with_source
def said_by_others(source: IndexedSource, language: str) -> frozenset[int]:
    """Find the passages of a judgment that give the view of a party, an authority or another court."""
    index, known = provisions_of(source), words_of(language)
    blocks = [index.block_of(number) for number in range(len(source.passages))]
    roles = [block.role for block in blocks]
    found = {number for number, role in enumerate(roles) if role == "view"}
    if "facts" in roles and "reasoning" in roles:
        reported = phrase(
            f"{known.numbering.argues}\n{known.numbering.according_to}\n{known.judgments.decided}"
        )
        for number in range(roles.index("facts"), roles.index("reasoning")):
            if roles[number] is None or (roles[number] == "facts" and reported.search(blocks[number].text)):
                found.add(number)
    return frozenset(found)
