"""Where a statement and its source part: a figure, a negation, a duty, an outcome."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from evaluators.compare.modality import exceptions, modals, negations
from evaluators.judges.rules.comparison import SAME_SENTENCE, Comparison, Conflict
from evaluators.judges.rules.denials import denials, lone_denial
from evaluators.judges.rules.figure_conflicts import figure_conflicts
from evaluators.judges.rules.outcomes import operative_part, reversed_outcome, reversed_phrase
from evaluators.text.terms import opposites, terms
from evaluators.text.words import stem, stems, words

_NAME = re.compile(r"\b[A-ZÀ-Ý]\w+")
_EITHER_WAY = {"and", "or", "with", "met", "et", "ou", "avec", "en", "is", "est"}
_ONLY = re.compile(
    r"\b(?:only|sole(?:ly)?|exclusively|uniquement|seule?(?:ment)?|slechts|enkel|alleen|uitsluitend)\b", re.I
)


def conflicts(statement: Comparison) -> list[Conflict]:
    """The decisive ones first."""
    if statement.verbatim is not None or not statement.source.passages:
        return []
    found = list(figure_conflicts(statement))
    if statement.nearest and not statement.translated:
        found += _against_nearest(statement)
        # In a long sentence, one reversed clause hides among the words of the others.
        for clause in statement.clauses:
            found += [c for c in _against_nearest(clause) if c.decisive and _restated(clause, c)]
        asked = statement.text, statement.source, statement.language
        if outcome := reversed_outcome(*asked) or reversed_phrase(*asked):
            said, ruled, number = outcome
            found.append(Conflict("opposite", f"Says “{said}”, the ruling says “{ruled}”.", number, True))
        found += _unattested(statement)
    return sorted(found, key=lambda conflict: (not conflict.decisive, conflict.kind == "figure_missing"))


def _against_nearest(statement: Comparison) -> list[Conflict]:
    shares = statement.wording.weights @ statement.wording.found
    ranked = np.argsort(-statement.wording.scores, kind="stable")[:6].tolist()
    nearest = [number for number in ranked if shares[number] >= shares[ranked[0]] - 0.05]
    # A decision quotes the argument that it rejects. Its ruling prevails; else one that agrees will do.
    ruling = [number for number in nearest if number in operative_part(statement.source)]
    each = [_wording_conflict(statement, number) for number in ruling or nearest]
    return [each[0]] if each[0] and all(each) else []


def _unattested(statement: Comparison) -> Iterator[Conflict]:
    """A word that the source never uses, where the passages about it use its opposite."""
    wording, language = statement.wording, statement.language
    absent = {term for term, row in zip(wording.terms, wording.found, strict=True) if row.max() < 1}
    for part in statement.clauses or [statement]:
        for number in part.nearest[:2]:
            opposed = _opposed(part.text, statement.reading(number), language)
            if opposed and stem(opposed[0], language) in absent and part.share(number) >= 0.4:
                texts = part.text, statement.reading(number)
                if not any(
                    _is_denied(word, text, language) for word, text in zip(opposed, texts, strict=True)
                ):
                    yield Conflict(
                        "opposite", "Says “{}”, the source says “{}”.".format(*opposed), number, True
                    )


def _restated(clause: Comparison, conflict: Conflict) -> bool:
    """A few words meet by chance, so a clause has to follow its passage closely."""
    passage = clause.reading(conflict.passage or 0)
    return conflict.kind != "modality" and _in_sequence(clause.text, passage, clause.language) >= 0.5


def _wording_conflict(statement: Comparison, number: int) -> Conflict | None:
    ours, theirs, language = statement.text, statement.reading(number), statement.language
    close = statement.share(number) >= SAME_SENTENCE
    in_sequence = _in_sequence(ours, theirs, language)
    if opposed := _opposed(ours, theirs, language):
        if _is_denied(opposed[0], ours, language) != _is_denied(opposed[1], theirs, language):
            return None  # "Not admissible" is "inadmissible".
        wording = statement.wording
        rest = np.array([term != stem(opposed[0], language) for term in wording.terms]) * wording.weights
        close = bool(rest @ wording.held([number]) >= SAME_SENTENCE * rest.sum() > 0) and in_sequence >= 0.4
        return Conflict("opposite", "Says “{}”, the source says “{}”.".format(*opposed), number, close)
    if swapped := _swapped(ours, theirs, language):
        return Conflict("opposite", "Has “{}” and “{}” the other way round.".format(*swapped), number, close)
    added, lost = lone_denial(ours, theirs, language), lone_denial(theirs, ours, language)
    if added or lost:
        limited = [bool(exceptions(text, language) or _ONLY.search(text)) for text in (ours, theirs)]
        if all(limited) and bool(_ONLY.search(ours)) != bool(_ONLY.search(theirs)):
            return None  # "Shall not use it except for X" is "shall use it only for X".
        # An exception allows some of what its rule forbids, and another negation may be the one meant.
        if limited[0] != limited[1] or (added and negations(theirs, language)):
            close = in_sequence >= 0.75 and set(terms(ours, language)) <= set(terms(theirs, language))
        if added:
            return Conflict("negation", f"Says “{added}”; the source has no such negation.", number, close)
        return Conflict("negation", f"Leaves out a negation: the source says “{lost}”.", number, close)
    if changed := _changed_force(ours, theirs, language):
        reason = "Says “{}”, the source says “{}”.".format(*changed)
        return Conflict("modality", reason, number, close and in_sequence >= 0.6)
    return None


def _is_denied(word: str, text: str, language: str) -> bool:
    return any(stem(word, language) in denial.scope[:2] for denial in denials(text, language))


def _in_sequence(ours: str, theirs: str, language: str) -> float:
    """The share of our pairs of neighbouring terms that are neighbours in theirs too."""
    pairs = set(pairwise(terms(ours, language)))
    return len(pairs.intersection(pairwise(terms(theirs, language)))) / len(pairs) if len(pairs) > 2 else 1.0


def _opposed(ours: str, theirs: str, language: str) -> tuple[str, str] | None:
    said, given = ({stem(word, language): word for word in words(text)} for text in (ours, theirs))
    for side, other in opposites(language):
        new, gone = side & said.keys() - given.keys(), other & given.keys() - said.keys()
        if new and gone and not side & given.keys() - said.keys():
            return said[min(new)], given[min(gone)]
    return None


def _swapped(ours: str, theirs: str, language: str) -> tuple[str, str] | None:
    """Two parties, each in the other's place, in a sentence that is otherwise the same."""
    said, given = words(ours), words(theirs)
    if not 2 < len(said) <= len(given):
        return None
    parties = {name.lower() for name in _NAME.findall(ours)} | {
        word for word in said if any(stem(word, language) in side for side, _ in opposites(language))
    }
    for start in range(len(given) - len(said) + 1):
        differ = [n for n, word in enumerate(said) if word != given[start + n]]
        if len(differ) == 2:
            one, other = differ
            between = set(said[one + 1 : other])
            exchanged = (said[one], said[other]) == (given[start + other], given[start + one])
            if exchanged and {said[one], said[other]} <= parties and between and not between & _EITHER_WAY:
                return said[one], said[other]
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
