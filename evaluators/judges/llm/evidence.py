"""From a model's answer to a judgment. A verdict counts only as far as the source bears out its quotes."""

import re

from evaluators.document import Span
from evaluators.judges.llm.batches import Question
from evaluators.judges.llm.prompts import Answer
from evaluators.judges.protocol import Judgment
from evaluators.text.folding import fold
from evaluators.text.sentences import sentences

_CERTAINTY = {"high": 0.95, "medium": 0.8, "low": 0.6}
"""A model's word for its own confidence, as a number. These are set, not fitted."""
_UNPROVEN = 0.45
_SHORTEST_QUOTE = 8
"""Fewer characters stand in any text."""
_LONGEST_REASON = 600
_OMISSION = re.compile(r"[\[(]?(?:\.{3}|…)[\])]?|\n")
_QUOTED = re.compile(r""""([^"]+)"|“([^”]+)”|«([^»]+)»|(?<!\w)['‘](\S.*?)['’](?!\w)""")
_AROUND = " \t\u00a0\"'“”‘’«».,;:"


def judgment_of(answer: Answer, question: Question) -> Judgment:
    evidence = list(dict.fromkeys(span for quote in answer.quotes for span in _locate(quote, question)))
    if answer.verdict != "not_stated" and not evidence:
        said = f"The model answered “{answer.verdict}”, but quoted nothing that stands in the source."
        return Judgment("not_stated", _UNPROVEN, said, [])
    reason = _checked(answer.reason, question)
    certainty = _CERTAINTY[answer.confidence]
    if answer.verdict == "not_stated" and question.on_excerpt:
        certainty = min(certainty, _CERTAINTY["medium"])
        reason += " Only part of this long source was read."
    probability = certainty if answer.verdict == "supported" else round(1 - certainty, 2)
    return Judgment(answer.verdict, probability, reason, evidence)


def _locate(quote: str, question: Question) -> list[Span]:
    """A quote may leave words out or join sentences, but each part of it must be in the source."""
    parts = [sentence for part in _OMISSION.split(quote) for sentence in sentences(part)]
    for pieces in ([quote], parts):
        bare = [kept for piece in pieces if (kept := piece.strip(_AROUND))]
        found = [_find(piece, question) for piece in bare]
        if found and all(found):
            telling = [spans for piece, spans in zip(bare, found, strict=True) if _telling(piece, question)]
            return [span for spans in telling for span in spans]
    return []


def _find(words: str, question: Question) -> list[Span]:
    # Beside its own excerpt, the model has read those of other claims on the same source.
    return question.shown.find(words) or (
        question.task.source.whole.find(words) if question.on_excerpt else []
    )


def _telling(words: str, question: Question) -> bool:
    return (
        len(words) >= _SHORTEST_QUOTE
        or (len(words) > 1 and any(map(str.isdigit, words)) and words in question.task.claim.text)
        or any(words == passage.text.strip(_AROUND) for passage in question.shown.passages)
    )


def _checked(reason: str, question: Question) -> str:
    """The reason, less what it quotes from neither the source nor the claim."""
    claim = fold(question.task.claim.text).lower()

    def kept(match: re.Match[str]) -> str:
        words = match[match.lastindex or 0].strip(_AROUND)
        real = fold(words).lower() in claim or _locate(words, question) or _find(words, question)
        return match[0] if real else "[words that are not in the source]"

    return _QUOTED.sub(kept, " ".join(reason.split())[:_LONGEST_REASON]) or "The model gave no reason."
