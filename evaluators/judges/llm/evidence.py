"""Turns a model's answer into a judgment. Its verdict counts only if its quotes are in the source."""

import re

from evaluators.document import Block, Span
from evaluators.judges.llm.batches import Question
from evaluators.judges.llm.prompts import Answer
from evaluators.judges.protocol import Judgment
from evaluators.search.quotes import OMISSION, QuoteFinder
from evaluators.search.whole_words import skeleton
from evaluators.text.sentences import sentences

_CERTAINTY = {"high": 0.95, "medium": 0.8, "low": 0.6}
"""A model's word for its own confidence, as a number. These are set, not fitted."""
_UNPROVEN = 0.45
_SHORTEST_QUOTE = 8
"""A quote with fewer characters than this can be found in any text."""
_LONGEST_REASON = 600
_QUOTED = re.compile(r""""([^"]+)"|“([^”]+)”|«([^»]+)»|(?<!\w)['‘](\S.*?)['’](?!\w)""")


def judgment_of(answer: Answer, question: Question) -> Judgment:
    evidence = list(dict.fromkeys(span for quote in answer.quotes for span in _locate(quote, question)))
    if answer.verdict != "not_stated" and not evidence:
        said = f"The model answered “{answer.verdict}”, but quoted nothing that stands in the source."
        return Judgment("not_stated", _UNPROVEN, said, [])
    reason = _without_invented_quotes(answer.reason, question)
    certainty = _CERTAINTY[answer.confidence]
    if answer.verdict == "not_stated" and question.on_excerpt:
        certainty = min(certainty, _CERTAINTY["medium"])
        reason += " Only part of this long source was read."
        if question.task.source.is_searched_blindly(question.task.claim):
            reason += " It is in another language, so the right part may have been missed."
            certainty = _CERTAINTY["low"]
    probability = certainty if answer.verdict == "supported" else round(1 - certainty, 2)
    return Judgment(answer.verdict, probability, reason, evidence)


def _locate(quote: str, question: Question) -> list[Span]:
    """Return a quote's spans. It may leave words out or join sentences, but each part must be there."""
    parts = OMISSION.split(quote)
    apart = [sentence for part in parts for line in part.splitlines() for sentence in sentences(line)]
    for pieces in (parts, apart):
        found = [(piece, _find(piece, question)) for piece in pieces if skeleton(piece)]
        if all(spans for _, spans in found):
            return [span for piece, spans in found if _is_evidence(piece, spans, question) for span in spans]
    return []


def _find(words: str, question: Question) -> list[Span]:
    # Beside its own excerpt, the model has read those of other claims on the same source.
    whole = question.task.source.whole
    return question.shown.find(words) or (whole.find(words) if question.on_excerpt else [])


def _in_claim(words: str, question: Question) -> bool:
    return bool(QuoteFinder([Block(id="", text=question.task.claim.text)]).find(words))


def _is_evidence(words: str, spans: list[Span], question: Question) -> bool:
    """Tell whether found words show anything. Short ones must be the claim's figure or a whole passage."""
    length = sum(span.end - span.start + 1 for span in spans) - 1
    return (
        length >= _SHORTEST_QUOTE
        or (length > 1 and any(map(str.isdigit, words)) and _in_claim(words, question))
        or skeleton(words) in (skeleton(passage.text) for passage in question.shown.passages)
    )


def _without_invented_quotes(reason: str, question: Question) -> str:
    """Return the reason without any quote that is in neither the source nor the claim."""

    def kept(match: re.Match[str]) -> str:
        words = match[match.lastindex or 0]
        real = _in_claim(words, question) or _locate(words, question) or _find(words, question)
        return match[0] if real else "[words that are not in the source]"

    return _QUOTED.sub(kept, " ".join(reason.split())[:_LONGEST_REASON]) or "The model gave no reason."
