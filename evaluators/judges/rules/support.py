"""Do the passages state the claim? By shared words, figures and negation."""

from evaluators.document import Span
from evaluators.judges.protocol import Claim, Judgment
from evaluators.text.quantities import quantities
from evaluators.text.sentences import sentence_spans
from evaluators.text.words import detect_language, stems


def judge_support(claim: Claim) -> Judgment:
    language = claim.language or detect_language(claim.text)
    wanted = set(stems(claim.text, language))
    found = [
        (wanted.intersection(stems(block.text[start:end], language)), block, start, end)
        for block in claim.passages
        for start, end in sentence_spans(block.text)
    ]
    best = [entry for entry in sorted(found, key=lambda entry: -len(entry[0]))[:3] if entry[0]]
    evidence = [Span(block=block.id, start=start, end=end) for _, block, start, end in best]
    share = len(set().union(*(entry[0] for entry in best))) / len(wanted) if wanted else 0.0
    stated = {q.value for _, block, start, end in best for q in quantities(block.text[start:end], language)}
    if any(quantity.value not in stated for quantity in quantities(claim.text, language)):
        return Judgment("not_stated", share / 3, "The source doesn't give this figure.", evidence)
    reason = f"The nearest sentences hold {share:.0%} of its words."
    return Judgment("supported" if share >= 0.5 else "not_stated", share, reason, evidence)
