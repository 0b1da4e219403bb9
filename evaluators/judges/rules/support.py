"""Judges whether passages state a claim. It is sure only of a close restatement, or a plain difference."""

from dataclasses import replace

from evaluators.compare.conflicts import conflicts
from evaluators.compare.restatement.same import restated
from evaluators.compare.statement import Statement, languages
from evaluators.document import Block
from evaluators.judges.protocol import Claim, Judgment
from evaluators.judges.rules.signals import signals
from evaluators.judges.rules.verdict import Reading, decide
from evaluators.judges.weights import shipped
from evaluators.languages import LANGUAGES
from evaluators.search.passages import passages
from evaluators.search.retrieval import indexed
from evaluators.text.statements import announcement_length, announces
from evaluators.text.words import words

_SHOWN = 3


def judge_support(claim: Claim) -> Judgment:
    readings = read(claim)
    answer = decide(readings, shipped("rules"))
    if answer.sure or not readings:
        return answer
    # Shared words give a guess, by which recall is estimated. They are no reason to give a reviewer.
    statement = next(reading.statement for reading in readings if not reading.certain)
    best = [max(provision.numbers, key=statement.body.share) for provision in statement.likeliest(_SHOWN)]
    return replace(answer, reason=_why_unchecked(statement), evidence=statement.source.spans(best))


def read(claim: Claim) -> list[Reading]:
    source = indexed(claim.passages)
    ours, theirs = languages(claim.text, source, claim.language)
    whole = Statement(
        " ".join(claim.text.split()), ours, source, theirs, claim.on_excerpt, claim.document_size
    )
    parts = [replace(whole, text=text) for text in _cut(claim.text)]
    statements = [whole] if len(parts) > 1 and restated(whole) is not None else parts
    return [Reading(one, conflicts(one), signals(one, conflicts(one)), one.nearest) for one in statements]


def _why_unchecked(statement: Statement) -> str:
    if statement.translated:
        return "It is in another language than its source, and the rules judge doesn't translate."
    if statement.language not in LANGUAGES:
        return "It is not a sentence of the source, and the rules judge doesn't know its language."
    return "It doesn't follow one passage closely enough for the rules judge to tell whether it is right."


def _cut(text: str) -> list[str]:
    """Cut a claim as a source is cut. An entry of a list carries its lead-in, which isn't judged again."""
    text = text[announcement_length(text) :]
    found = [p for p in passages([Block(id="", text=text)]) if not announces(p.text)]
    texts = [p.text if p.lead and announces(p.lead.text) else p.reading for p in found]
    carried = {p.lead.text for p in found if p.lead and p.reading.startswith(p.lead.text)}
    worded = [text for text in dict.fromkeys(texts) if text not in carried and any(map(str.isalpha, text))]
    return worded or [text for text in texts if words(text)]
