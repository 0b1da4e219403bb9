"""Asks the judge whether a passage supports a requirement."""

from dataclasses import dataclass

from evaluators.compare.restatement.same import says_the_same
from evaluators.document import Span
from evaluators.glossary import reworded
from evaluators.judges import Judge
from evaluators.judges.protocol import Claim, Failure, Judgment
from evaluators.languages import LANGUAGES, phrase, words_of
from evaluators.report import Finding
from evaluators.search.excerpt import Excerpt
from evaluators.text.words import stems, words


def leans_on_context(description: str, quote: str, language: str) -> bool:
    """Tell whether the description spells out a "this file" of the quote, as only the source can confirm."""
    pointer = phrase(words_of(language).grammar.pointer)
    pointers = len(pointer.findall(quote)) > len(pointer.findall(description))
    quoted, described = set(stems(quote, language)), set(stems(description, language))
    return pointers and quoted < described


def is_restated(description: str, passage: Excerpt, language: str) -> bool:
    """Tell whether a description has its passage's own words, so that no judge needs to be asked."""
    description = reworded(description, passage.text).text
    if words(description) == words(passage.text):
        return True
    return language in LANGUAGES and says_the_same(description, passage.text, language)


@dataclass(frozen=True)
class Asked:
    text: str
    passage: Excerpt
    language: str
    law_size: int = 0
    """The length of the law, where the passage is a provision that a row cites."""


def judge_support(questions: list[Asked], judge: Judge) -> list[Judgment | Failure]:
    """Ask about each description and about a repeated one only once."""
    keys = [(one.text, tuple(b.id for b in one.passage.blocks), one.law_size) for one in questions]
    claims = {
        key: Claim(one.text, one.passage.blocks, one.language, on_excerpt=True, document_size=one.law_size)
        for key, one in zip(keys, questions, strict=True)
    }
    answers = dict(zip(claims, judge.judge(list(claims.values())) if claims else [], strict=True))
    return [answers[key] for key in keys]


def unsupported(answer: Judgment, passage: list[Span]) -> Finding:
    verb = "contradict" if answer.label == "contradicted" else "say less than"
    return Finding(
        check="unsupported",
        severity="medium",
        message=f"The passage seems to {verb} the requirement. {answer.reason}".strip(),
        evidence=list(answer.evidence) or passage,
        certainty=answer.certainty,
    )
