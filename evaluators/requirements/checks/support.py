"""Asks the judge whether a passage supports a requirement."""

from evaluators.document import Span
from evaluators.judges import Judge
from evaluators.judges.protocol import Claim, Failure, Judgment
from evaluators.languages import phrase, words_of
from evaluators.report import Finding
from evaluators.search.excerpt import Excerpt
from evaluators.text.words import stems

_BETTER_THAN_A_GUESS = 0.6


def leans_on_context(description: str, quote: str, language: str) -> bool:
    """Tell whether the description spells out a "this file" of the quote, as only the source can confirm."""
    pointer = phrase(words_of(language).grammar.pointer)
    pointers = len(pointer.findall(quote)) > len(pointer.findall(description))
    quoted, described = set(stems(quote, language)), set(stems(description, language))
    return pointers and quoted < described


def needs_judging(description: str, passage: Excerpt, language: str) -> bool:
    """Tell whether to ask. If all its words stand in the passage in order, a judge adds only noise."""
    remaining = iter(stems(passage.text, language))
    without_duty = phrase(words_of(language).grammar.must).sub(" ", description)
    return not all(stem in remaining for stem in stems(without_duty, language))


def judge_support(questions: list[tuple[str, Excerpt, str]], judge: Judge) -> list[Finding | Failure | None]:
    """For each description, passage and language: a finding, a failure, or None when it is supported."""
    keys = [(text, tuple(b.id for b in passage.blocks)) for text, passage, _ in questions]
    claims = {
        key: Claim(text, passage.blocks, language)
        for key, (text, passage, language) in zip(keys, questions, strict=True)
    }
    answers = dict(zip(claims, judge.judge(list(claims.values())) if claims else [], strict=True))
    return [_outcome(answers[key], question[1].spans) for key, question in zip(keys, questions, strict=True)]


def _outcome(answer: Judgment | Failure, passage: list[Span]) -> Finding | Failure | None:
    if isinstance(answer, Failure):
        return answer
    if answer.label == "supported":
        return None
    verb = "contradict" if answer.label == "contradicted" else "say less than"
    return Finding(
        check="unsupported",
        severity="medium" if answer.certainty >= _BETTER_THAN_A_GUESS else "low",
        message=f"The passage seems to {verb} the requirement. {answer.reason}".strip(),
        evidence=list(answer.evidence) or passage,
        certainty=answer.certainty,
    )
