"""Where a statement and its source part: a figure, a negation, a duty, an outcome."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import Literal

import numpy as np

from evaluators.judges.rules.comparison import Comparison
from evaluators.judges.rules.figures import Figure, figures, source_figures, without_figures
from evaluators.judges.vocabulary import opposites, terms
from evaluators.text.modality import exceptions, modals, negations
from evaluators.text.words import stem, stems, words

Kind = Literal["figure_changed", "figure_missing", "negation", "modality", "opposite"]

_SAME_SENTENCE = 0.8
"""A passage that holds this share of a statement's wording is taken to be the sentence that it restates."""
_CLAUSE_END = re.compile(r"[;:()]|[.,](?!\d)|\b(?:but|mais|maar|doch)\b", re.IGNORECASE)
_DENIES_BY_ITSELF = re.compile(
    r"\b(?:refus|reject|rejet|den(?:y|ie)|fail|lack|ceas|cess|stop|absen|prohibit|forbid|refrain|unable|imposs|irrecev|inadmis"
    r"|unfound|unlawful|invalid|interdi|défaut|infond|weiger|verb[oi]e?d|gebrek|ontbre|ongegrond|onontv|ongeld)",
    re.IGNORECASE,
)
_ONLY = re.compile(
    r"\b(?:only|sole(?:ly)?|exclusively|uniquement|seule?(?:ment)?|slechts|enkel|alleen|uitsluitend)\b", re.I
)
_NEGATIVE_PREFIXES = ("un", "in", "im", "ir", "il", "on", "non")


@dataclass(frozen=True)
class Conflict:
    kind: Kind
    reason: str
    passage: int | None
    decisive: bool
    """It settles the answer whatever else agrees. Other conflicts are weighed."""


def conflicts(statement: Comparison) -> list[Conflict]:
    """The decisive ones first."""
    if statement.verbatim is not None or not statement.source.passages:
        return []
    found = list(_figure_conflicts(statement))
    if statement.nearest and not statement.translated:
        scores = statement.wording.weights @ statement.wording.found
        ranked = np.argsort(-statement.wording.scores, kind="stable")[:4].tolist()
        # A decision quotes the argument that it rejects. One agreeing passage among the equally near is enough.
        each = [_wording_conflicts(statement, n) for n in ranked if scores[n] >= scores[ranked[0]] - 0.05]
        found += each[0] if all(each) else []
    return sorted(found, key=lambda conflict: (not conflict.decisive, conflict.kind == "figure_missing"))


def _figure_conflicts(statement: Comparison) -> Iterator[Conflict]:
    ours = figures(statement.text, statement.language)
    if not ours:
        return
    theirs = source_figures(statement.source, statement.source_language)
    near = list(dict.fromkeys([*statement.wording.cover(3), *statement.nearest]))
    if len(statement.source.passages) == 1:
        near = [0]
    for figure in ours:
        holders = [(number, other) for number, other in theirs if figure.stated_by(other)]
        rivals = [
            (len(figure.context & other.context), statement.share(number), number, other)
            for number, other in theirs
            if number in near and figure.comparable(other) and not any(f.stated_by(other) for f in ours)
        ]
        alike, share, number, rival = max(rivals, key=lambda entry: entry[:2], default=(0, 0.0, 0, figure))
        changed = f"Says {figure.text}, the source says {rival.text}."
        if holders:
            # The figure stands elsewhere in the source, but about something else.
            fits = max(len(figure.context & other.context) for _, other in holders)
            held = max(statement.share(holder) for holder, _ in holders)
            if (
                alike > fits
                and share >= held + 0.1
                and (share >= _SAME_SENTENCE or (fits == 0 and alike > 1))
            ):
                yield Conflict("figure_changed", changed, number, decisive=share >= 0.5 and not figure.minor)
        elif _in_parts(figure, [other for _, other in theirs]):
            continue
        elif rivals and (
            alike + bool(figure.unit) + (share >= 0.6) >= 2 or len(statement.source.passages) == 1
        ):
            yield Conflict("figure_changed", changed, number, decisive=not figure.minor or share >= 0.6)
        else:
            yield Conflict(
                "figure_missing", f"The source doesn't give {figure.text}.", None, not figure.minor
            )
    for number in near[:1]:
        yield from _exchanged(statement, ours, number)


def _in_parts(figure: Figure, theirs: list[Figure]) -> bool:
    """A date of which the source gives the day and month in one place, and the year in another."""
    if not isinstance(day := figure.value, date):
        return False
    loose = {(other.unit, other.value) for other in theirs}
    years = {other.value.year if isinstance(other.value, date) else other.value for other in theirs}
    return {("", day.day), ("month name", day.month)} <= loose and day.year in years


def _exchanged(statement: Comparison, ours: tuple[Figure, ...], number: int) -> Iterator[Conflict]:
    """The same words around the same figures, in another order: "from 30% to 25%"."""
    text, language = statement.reading(number), statement.source_language
    theirs = figures(text, language)
    frame = words(without_figures(text, language))
    if len(ours) == len(theirs) and frame == words(without_figures(statement.text, statement.language)):
        for figure, other in zip(ours, theirs, strict=True):
            if not figure.stated_by(other) and figure.comparable(other):
                yield Conflict(
                    "figure_changed", f"Says {figure.text}, the source says {other.text}.", number, True
                )


def _wording_conflicts(statement: Comparison, number: int) -> list[Conflict]:
    ours, theirs, language = statement.text, statement.reading(number), statement.language
    close = statement.share(number) >= _SAME_SENTENCE
    added, lost = _lone_denial(ours, theirs, language), _lone_denial(theirs, ours, language)
    opposed = _opposed(ours, theirs, language)
    if opposed and (added or lost):  # "Not admissible" is "inadmissible".
        return []
    # "Shall not use it except for X" and "shall use it only for X" are one rule, and both allow something.
    if (added or lost) and _limited(ours, language) != _limited(theirs, language):
        close = close and _restates(ours, theirs, language)
    elif (
        (added or lost)
        and _limited(ours, language)
        and bool(_ONLY.search(ours)) != bool(_ONLY.search(theirs))
    ):
        return []
    if added:
        close = (close and not negations(theirs, language)) or _restates(ours, theirs, language)
        return [
            Conflict("negation", f"Says “{added}”; the source says it without the negation.", number, close)
        ]
    if lost:
        return [Conflict("negation", f"Leaves out a negation: the source says “{lost}”.", number, close)]
    if opposed:
        wording = statement.wording
        rest = np.array([term != stem(opposed[0], language) for term in wording.terms]) * wording.weights
        close = bool(rest @ wording.held([number]) >= _SAME_SENTENCE * rest.sum() > 0)
        close = close and _in_sequence(ours, theirs, language) >= 0.4
        return [Conflict("opposite", "Says “{}”, the source says “{}”.".format(*opposed), number, close)]
    if changed := _changed_force(ours, theirs, language):
        close = close and _in_sequence(ours, theirs, language) >= 0.6
        return [Conflict("modality", "Says “{}”, the source says “{}”.".format(*changed), number, close)]
    return []


def _limited(text: str, language: str) -> bool:
    return bool(exceptions(text, language) or _ONLY.search(text))


def _in_sequence(ours: str, theirs: str, language: str) -> float:
    """The share of our pairs of neighbouring terms that are neighbours in theirs too."""
    pairs = set(pairwise(terms(ours, language)))
    return len(pairs.intersection(pairwise(terms(theirs, language)))) / len(pairs) if len(pairs) > 2 else 1.0


def _restates(ours: str, theirs: str, language: str) -> bool:
    return _in_sequence(ours, theirs, language) >= 0.75 and set(terms(ours, language)) <= set(
        terms(theirs, language)
    )


def _lone_denial(text: str, other: str, language: str) -> str | None:
    """Words that `text` denies and `other` affirms."""
    theirs = set(terms(other, language))
    denied = [scope for _, scope in _denials(other, language)]
    prefixed = {
        word.removeprefix(p) for word in words(other) for p in _NEGATIVE_PREFIXES if word.startswith(p)
    }
    if set(_DENIES_BY_ITSELF.findall(other.lower())) - set(_DENIES_BY_ITSELF.findall(text.lower())):
        return None
    ours = terms(text, language)
    for quote, scope in _denials(text, language):
        head = scope[:3]
        shared = [term for term in head if term in theirs]
        if not head or 2 * len(shared) <= len(head) or prefixed & set(words(quote)) - set(words(other)):
            continue
        also_affirmed = all(ours.count(term) > max(1, terms(other, language).count(term)) for term in shared)
        if not also_affirmed and not any(set(scope) & set(their_scope) for their_scope in denied):
            return quote
    return None


def _denials(text: str, language: str) -> Iterator[tuple[str, list[str]]]:
    """Each negation with the words around it, and the terms that it bears on, nearest first."""
    for start, end in negations(text, language):
        first = max((match.end() for match in _CLAUSE_END.finditer(text, 0, start)), default=0)
        stop = _CLAUSE_END.search(text, end)
        if stop and stop.start() == end and (resumed := re.compile(r",[^,;.]+,").match(text, end)):
            stop = _CLAUSE_END.search(text, resumed.end())
            after = text[resumed.end() : stop.start() if stop else None]
        else:
            after = text[end : stop.start() if stop else None]
        ahead, behind = terms(after, language)[:5], terms(text[first:end], language)
        behind = [term for term in behind if term not in terms(text[start:end].split()[-1], language)]
        # French and Dutch put the verb before the negation.
        scope = ahead if ahead and language == "en" else [*ahead[:1], *behind[-1:], *ahead[1:]]
        lead = text[first:start].split()[-2:]
        joined = " " if text[start - 1 : start].isspace() else ""
        yield f"{' '.join(lead)}{joined}{text[start:end]} {' '.join(after.split()[:5])}".strip(), scope


def _opposed(ours: str, theirs: str, language: str) -> tuple[str, str] | None:
    said, given = ({stem(word, language): word for word in words(text)} for text in (ours, theirs))
    for side, other in opposites(language):
        new, gone = side & said.keys() - given.keys(), other & given.keys() - said.keys()
        if new and gone and not side & given.keys() - said.keys():
            return said[min(new)], given[min(gone)]
    return None


def _changed_force(ours: str, theirs: str, language: str) -> tuple[str, str] | None:
    """A duty for a permission, or the other way round, on the same verb."""
    given = modals(theirs, language)
    for modal in modals(ours, language):
        verb = set(stems(ours[modal.end :], language)[:2])
        on_it = [other for other in given if verb & set(stems(theirs[other.end :], language)[:2])]
        if on_it and all({modal.force, other.force} == {"must", "may"} for other in on_it):
            return ours[modal.start : modal.end], theirs[on_it[0].start : on_it[0].end]
    return None
