"""Judges whether a teaching is drawn from passages, by the rules' answer and similarity of meaning.

A teaching generalises, so entailment is the wrong test. Similarity can't tell a rule from its opposite, so
it gives only a guess, and the answer is sure only where the rules' is. The constants were chosen to
separate real teachings' cited blocks from other blocks of the same decisions.
"""

from collections.abc import Sequence
from math import exp, log

from evaluators.compare.statement import languages
from evaluators.document import Span
from evaluators.judges.local.embedding import embed_whole
from evaluators.judges.local.models import Reader
from evaluators.judges.protocol import Claim, Judgment, Label
from evaluators.judges.rules import basis as rules
from evaluators.search.retrieval import indexed

_EVEN = 0.74
"""The similarity that speaks neither for nor against."""
_STEEPNESS = 8
_EVEN_TRANSLATED = 0.68


def judge_basis(claims: Sequence[Claim], reader: Reader) -> list[Judgment]:
    teachings = embed_whole([claim.text for claim in claims], reader)
    cited = embed_whole(["\n\n".join(block.text for block in claim.passages) for claim in claims], reader)
    return [
        _weighed(claim, float(one @ other))
        for claim, one, other in zip(claims, teachings, cited, strict=True)
    ]


def _weighed(claim: Claim, similarity: float) -> Judgment:
    by_words = rules.judge_basis(claim)
    blocks = [block for block in claim.passages if block.text.strip()]
    if by_words.sure or not blocks or not claim.text.strip():
        return by_words
    if len(set(languages(claim.text, indexed(claim.passages), claim.language))) > 1:
        log_odds = 2 * _STEEPNESS * (similarity - _EVEN_TRANSLATED)
    else:
        bounded = min(0.999, max(0.001, by_words.probability))
        log_odds = log(bounded / (1 - bounded)) + _STEEPNESS * (similarity - _EVEN)
    evidence = by_words.evidence or ([Span.whole(block) for block in blocks[:3]] if log_odds >= 0 else [])
    reason = "It is not in the court's own words, and the local judge can't tell whether it says the same."
    label: Label = "supported" if log_odds >= 0 else "not_stated"
    return Judgment(label, 1 / (1 + exp(-log_odds)), reason, evidence, sure=False)
