"""Which answers of an assessment under an older pack still hold under a newer one."""

from collections.abc import Iterable
from dataclasses import dataclass

from evaluators.norms.guide.model import Guide


@dataclass(frozen=True)
class KeptAnswers:
    kept: dict[str, str]
    """Maps an old question's key to the key of the same question in the newer pack."""
    dropped: tuple[str, ...]
    """The keys of the old questions that are gone or have changed."""


def kept_answers(answered: Iterable[str], newer: Guide) -> KeptAnswers:
    """Sort the keys of answered questions. A name alone never keeps an answer.

    An answer is kept if its question is the same word for word, with its guidance and legal context, or if
    the newer pack lists the old key among the question's `former_keys`.
    """
    questions = newer.questions.values()
    now = {former: q.key for q in questions for former in q.former_keys} | {q.key: q.key for q in questions}
    keys = list(answered)
    return KeptAnswers({key: now[key] for key in keys if key in now}, tuple(k for k in keys if k not in now))
