"""Do the passages state the claim? The rules settle what is plain, and the models read the rest."""

from collections.abc import Sequence
from dataclasses import replace

from evaluators.compare.conflicts import conflicts, lists_figures
from evaluators.judges.local.models import Reader
from evaluators.judges.local.readings import Read, is_english, read_all
from evaluators.judges.local.reasons import objection
from evaluators.judges.local.scope import may_rest_on
from evaluators.judges.protocol import Claim, Judgment
from evaluators.judges.rules import support as rules
from evaluators.judges.rules.verdict import Reading, decide
from evaluators.judges.weights import Weights
from evaluators.search.provisions import Provision, provisions_of

BACKED, FLAGGED = 0.8, 0.25
"""The probabilities from which, and up to which, an answer is sure. They were set on validation rows."""
_OVERRULING = ("figure", "reference", "quotation")
"""On free wording, only these rules are more reliable than the model. It may dispute the others."""
_DISPUTES = 1.5
"""The log odds of support from which it does."""
_SHOWN, _RANKED = 3, 30


def read(claims: Sequence[Claim], reader: Reader) -> list[list[Reading]]:
    """Return each claim's statements. What the rules settle is not put to the models."""
    by_rules = [rules.read(claim) for claim in claims]
    open_ones = [reading for readings in by_rules for reading in readings if _is_open(reading)]
    reads = read_all([reading.statement for reading in open_ones], reader)
    done = {id(reading): _concluded(reading, own) for reading, own in zip(open_ones, reads, strict=True)}
    return [[done.get(id(reading), reading) for reading in readings] for readings in by_rules]


def judgment(readings: Sequence[Reading], weights: Weights) -> Judgment:
    """Decide a claim. The answer is sure if a rule settles it, or if it is likely enough either way."""
    answer = decide(readings, weights)
    if answer.sure or not readings:
        return answer
    backed = answer.probability >= BACKED and all(r.certain or _is_beyond_doubt(r) for r in readings)
    # Few shared words lower the probability, but only the model's own doubt is a reason to flag.
    doubted = any(reading.signals.get("support", 0) < 0 for reading in readings)
    if backed or (answer.probability <= FLAGGED and doubted):
        return replace(answer, sure=True)
    return replace(
        answer, reason="The local judge read the likeliest passages, and can't tell whether it is right."
    )


def _is_beyond_doubt(reading: Reading) -> bool:
    """Tell whether nothing speaks against it: neither a disputed rule, nor the document's structure."""
    statement = reading.statement
    disputed = any(conflict.decisive for conflict in conflicts(statement))
    # The model can't keep a long list's figures apart.
    disputed = disputed or lists_figures(statement)
    return bool(reading.evidence) and not disputed and may_rest_on(statement, reading.evidence[0])


def _is_open(reading: Reading) -> bool:
    kinds = {conflict.difference.kind for conflict in reading.conflicts if conflict.decisive}
    disputable = bool(kinds) and kinds.isdisjoint(_OVERRULING)
    return bool(reading.statement.source.passages) and (disputable or not reading.certain)


def _concluded(reading: Reading, read: Read) -> Reading:
    best, english = read.answer.premise[0], float(is_english(reading.statement))
    signals = {
        "support": read.answer.log_odds,
        "support_in_english": read.answer.log_odds * english,
        "english": english,
        "similarity": float(read.found.similarity[best]),
        "outside_scope": float(read.found.scores.max() - read.found.scores[best] if read.elsewhere else 0)
        / 10,
    }
    if reading.certain and read.answer.log_odds < _DISPUTES:
        return reading
    return replace(
        reading,
        conflicts=[replace(conflict, decisive=False) for conflict in reading.conflicts],
        signals=reading.signals | signals,
        evidence=_evidence(read),
        objection=objection(read),
        likeliest=_likeliest(read),
    )


def _likeliest(read: Read) -> list[int]:
    holding = provisions_of(read.found.statement.source).holding
    best: dict[Provision, int] = {}
    for number in read.found.ranked()[:_RANKED]:
        best.setdefault(holding(number), number)
    return list(best.values())[:_SHOWN]


def _evidence(read: Read) -> list[int]:
    """Return the best passage that was read, and those others that add some of the statement's words."""
    statement, (best, *others) = read.found.statement, read.answer.premise
    telling = statement.match.cover(_SHOWN, first=best)
    return [best, *(number for number in others if number in telling)]
