"""The differences between a statement and a passage that it restates, as far as they can be relied on."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from evaluators.compare.conflicts import Conflict, conflicts
from evaluators.compare.kinds.parties import is_role
from evaluators.compare.statement import Statement, languages
from evaluators.document import Block
from evaluators.glossary import reworded
from evaluators.judges import Judgment
from evaluators.search.retrieval import indexed
from evaluators.text.modals import modals
from evaluators.text.statements import Part
from evaluators.text.words import stems

_DISPUTES_A_RULE = 0.7
_FOLLOWS_CLOSELY = 75
"""Of 100, how well a statement's words must follow a stretch of the passage, in their order."""


def changes(claim: Part, language: str, blocks: Sequence[Block], answer: Judgment) -> list[Conflict]:
    """Return the differences that flag a statement. A judge that disputes them yields only to a figure."""
    statement, decisive = _compared(claim, language, blocks)
    found = [conflict for conflict in decisive if conflict.passage is not None]
    if answer.outcome == "backed" or answer.probability >= _DISPUTES_A_RULE:
        return [conflict for conflict in found if conflict.absent and conflict.spans]
    return [conflict for conflict in found if _is_plain(conflict, claim, statement)]


def tempered(claim: Part, language: str, blocks: Sequence[Block], answer: Judgment) -> Judgment:
    """Make a doubt of a flag that rests only on words which a chatbot's recasting may have changed."""
    if answer.outcome != "flagged":
        return answer
    statement, found = _compared(claim, language, blocks)
    if not found or any(_is_plain(conflict, claim, statement) for conflict in found):
        return answer
    reason = f"It is worded too freely to tell whether this difference matters. {answer.reason}"
    return replace(answer, sure=False, reason=reason)


def _compared(claim: Part, language: str, blocks: Sequence[Block]) -> tuple[Statement, list[Conflict]]:
    """Return the statement in its source's terms, and its decisive differences on the claim's own words."""
    source, said = indexed(blocks), reworded(claim.text, blocks, language)
    ours, theirs = languages(claim.text, source, language)
    statement = Statement(said.text, ours, source, theirs, on_excerpt=True)
    return statement, said.restored_in(conflict for conflict in conflicts(statement) if conflict.decisive)


def _is_plain(conflict: Conflict, claim: Part, statement: Statement) -> bool:
    """Tell a changed word from a sentence that is built anew: "must obtain" for "shall not … without"."""
    difference = conflict.difference
    if conflict.passage is None or (difference.kind == "figure" and (conflict.absent or difference.given)):
        return True
    passage = statement.source.passages[conflict.passage]
    if difference.kind == "figure" or not claim.in_output(difference.output) or claim.text.endswith(":"):
        return False
    if difference.kind == "party":
        names = difference.said, difference.given
        return all(name[:1].isupper() or is_role(name, statement.language) for name in names)
    # What is left out of a list's lead-in is said in the answer's own lead-in, or not meant at all.
    if not difference.said and (
        claim.added or not set(statement.source.numbers_of(conflict.spans)) <= {conflict.passage}
    ):
        return False
    if difference.kind == "modality" and len(modals(claim.text, statement.language)) > 1:
        return False
    spaced = reworded(claim.spaced, passage.reading).text
    ours, theirs = stems(spaced, statement.language), stems(passage.reading, statement.language)
    compare = fuzz.partial_ratio if difference.said and len(ours) <= len(theirs) else fuzz.ratio
    return compare(ours, theirs) >= _FOLLOWS_CLOSELY
