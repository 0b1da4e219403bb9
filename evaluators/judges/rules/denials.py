"""What a negation bears on, and whether another text affirms it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from evaluators.compare.modality import negations
from evaluators.text.terms import terms
from evaluators.text.words import words

_ENUMERATOR = re.compile(r"\s(?:\(?(?:[a-z]|[ivx]{1,4}|\d{1,2})\)|[-–•])(?=\s)")
_CLAUSE_END = re.compile(r"[;:()]|[.,](?!\d)|\b(?:but|mais|maar|doch)\b", re.IGNORECASE)
# "Shall not, without consent, copy" and "shall not: copy" bear on what comes after the break.
_INTERRUPTION = re.compile(r"\s*(?:,[^,;.]+,|(?:to\s*)?:)?")
_DENIES_BY_ITSELF = re.compile(
    r"\b(?:refus|reject|rejet|den(?=y|ie)|fail|lack|ceas|cesse|stop|absen|prohibit|forbid|refrain|unable"
    r"|prevent|imposs|interdi|défaut|empêch|weiger|verb(?=od|ied)|gebrek|ontbre|verhinder)"
)
# "Prevent an account for whoever has no number" asks for a number: the two denials cancel.
_PREVENTS_FOR_THOSE = re.compile(
    r"\b((?:prevent|empêch|verhinder)[^.;]{0,200}?)\b(?:who|which|if|when|qui|si|die|als)\b[^.;,]*", re.I
)
_NEGATIVE_PREFIXES = ("un", "in", "im", "ir", "il", "on", "non")


@dataclass(frozen=True)
class Denial:
    quote: str
    scope: list[str]
    """The terms that it bears on, nearest first."""


def denials(text: str, language: str) -> Iterator[Denial]:
    text = _ENUMERATOR.sub("", text)
    for start, end in negations(text, language):
        first = max((match.end() for match in _CLAUSE_END.finditer(text, 0, start)), default=0)
        resumed = interruption.end() if (interruption := _INTERRUPTION.match(text, end)) else end
        stop = _CLAUSE_END.search(text, resumed)
        after = text[resumed : stop.start() if stop else None]
        own = terms(text[start:end].split()[-1], language)
        ahead = terms(after, language)[:5]
        behind = [term for term in terms(text[first:end], language) if term not in own]
        # French and Dutch put the verb before the negation.
        scope = ahead if ahead and language == "en" else [*ahead[:1], *behind[-1:], *ahead[1:]]
        yield Denial(" ".join([*text[first:end].split()[-3:], *after.split()[:5]]), scope)


def lone_denial(text: str, other: str, language: str) -> str | None:
    """Words that `text` denies and `other` affirms."""
    if set(_DENIES_BY_ITSELF.findall(other.lower())) - set(_DENIES_BY_ITSELF.findall(text.lower())):
        return None
    ours, theirs, written = terms(text, language), terms(other, language), set(words(other))
    denied = {term for denial in denials(other, language) for term in denial.scope}
    prefixed = {word.removeprefix(prefix) for word in written for prefix in _NEGATIVE_PREFIXES} - written
    uncancelled = text if _PREVENTS_FOR_THOSE.search(other) else _PREVENTS_FOR_THOSE.sub(r"\1", text)
    for denial in denials(uncancelled, language):
        head = denial.scope[:3]
        shared = [term for term in head if term in theirs]
        if 2 * len(shared) <= len(head) or denied.intersection(denial.scope):
            continue
        also_affirmed = all(ours.count(term) > theirs.count(term) for term in shared)
        if not also_affirmed and not prefixed.intersection(words(denial.quote)):
            return denial.quote
    return None
