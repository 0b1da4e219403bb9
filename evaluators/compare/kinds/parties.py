"""Parties that a statement replaces by others, or puts in each other's place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from evaluators.compare.difference import Difference
from evaluators.compare.wording import Wording, wording
from evaluators.languages import either, phrase, words_of
from evaluators.text.words import Range, groups, stop_words, words

_NAME = re.compile(r"(?<=[^\W_]\s)[A-ZÀ-Ý][^\W\d_]+\b(?!\.?\s[\dIVX]+\b)")
"""A capitalised word inside a sentence, unless it is numbered, as an article is."""


@dataclass(frozen=True)
class Party:
    span: Range
    keys: frozenset[str]
    """The roles that its name may stand for, or else the name's stem."""
    is_role: bool
    lead: tuple[str, ...]
    """The small words before it, which show its case: "to the", "dem"."""


def changed_parties(ours: Wording, theirs: Wording) -> Iterator[Difference]:
    # A word that is no known role counts as a party only if both texts have it.
    names = (_names(ours) | _names(theirs)) & set(ours.stems) & set(theirs.stems)
    subjects = (_names(ours) | _names(theirs)) & set(theirs.stems) if names else set()
    said, given = _parties(ours, names), _parties(theirs, subjects)
    frame, source = _without(ours, said), _without(theirs, given)
    for party in said if given else ():
        other = _in_same_place(party, frame, source, said, given)
        if other and other.keys & party.keys and other.lead[-2:-1] == party.lead[-2:-1]:
            continue
        if not (
            other and not other.keys & party.keys and _is_replaced(party, other, ours, theirs, said, given)
        ):
            other = _actor_of_same_act(party, _acts(ours, said), _acts(theirs, given), frame)
            known = any(p.keys & party.keys for p in given) or (other and other.is_role and party.is_role)
            other = other if known and (party.is_role or len(party.lead) > 1) else None
        # "The contract terms" are "the terms of the contract".
        if other and not any(p.keys & other.keys and p.span[0] == party.span[1] + 1 for p in said):
            yield ours.difference("party", party.span, theirs, other.span)


def _in_same_place(
    party: Party, ours: Wording, theirs: Wording, said: list[Party], given: list[Party]
) -> Party | None:
    """Find the party that the source has between the same words."""
    place = ours.place(party.span[0], theirs)
    if not place or place.strength < (min(2, len(ours.stems)) if party.is_role else 2):
        return None
    here = [p for p in said if ours.gap(p.span[0]) == ours.gap(party.span[0])]
    there = [p for p in given if theirs.gap(p.span[0]) == place.gap]
    if not place.left:  # The object of the clause before is not this clause's subject.
        there = [p for p in there if not theirs.find(ours.grammar.joint, (p.span[1], theirs.offset(place)))]
    same = next((other for other in there if other.keys & party.keys), None)
    is_listed = len(there) > 2 or ours.find(ours.grammar.joint, (party.span[0] - 12, party.span[1] + 2))
    if same and is_listed:  # The order of "the buyer and the seller" is free.
        return same
    return there[here.index(party)] if len(here) == len(there) else None


def _acts(text: Wording, parties: list[Party]) -> dict[Party, list[str]]:
    """Return the party that acts in each clause, with the clause's other words."""
    grammar, frame = text.grammar, _without(text, [party for party in parties if party.is_role])
    joints = [end for _, end in text.find(f"{grammar.joint}\n{grammar.contrast}")]
    opened = {end for end in joints for p in parties if end < p.span[0] and not text.stems_in(end, p.span[0])}
    edges = sorted({*opened, *(edge for party in parties for edge in text.clause(party.span[0]))})
    acts: dict[Party, list[str]] = {}
    for start, end in pairwise(edges):
        own = [party for party in parties if start <= party.span[0] < end]
        if _is_passive(text, (start, end)):
            own = [party for party in own if any(map(phrase(grammar.agent).fullmatch, party.lead))]
        elif own and not all(
            map(phrase(grammar.article).fullmatch, words(text.text[start : own[0].span[0]]))
        ):
            continue
        acts |= {p: [word for word in frame.stems_in(start, end) if word not in p.keys] for p in own[:1]}
    # A party with no words of its own is listed with the next, and then no single party acts.
    return acts if all(acts.values()) else {}


def _actor_of_same_act(
    party: Party, ours: dict[Party, list[str]], theirs: dict[Party, list[str]], text: Wording
) -> Party | None:
    """Find the other party that does in the source what this one does here, in either voice."""
    if len(act := ours.get(party, [])) < 2:
        return None
    shares = {other: sum(text.holds(word, own) for word in act) / len(act) for other, own in theirs.items()}
    if any(share >= 0.5 for other, share in shares.items() if other.keys & party.keys):
        return None
    # One new word may be a verb in another form, but it may also turn the act round: "pays", "receives".
    passive = any(map(phrase(text.grammar.agent).fullmatch, party.lead))
    return next((other for other, share in shares.items() if share >= (0.65 if passive else 1)), None)


def _is_replaced(
    party: Party, other: Party, ours: Wording, theirs: Wording, said: list[Party], given: list[Party]
) -> bool:
    same = [p for p in given if p.keys & party.keys]
    kept = any(p.keys & other.keys for p in said)
    if not same:
        return party.is_role and other.is_role
    if _is_passive(ours, ours.clause(party.span[0])) != _is_passive(theirs, theirs.clause(other.span[0])):
        return False  # "The landlord is notified by the tenant" turns the order round, and not the roles.
    is_agent = phrase(ours.grammar.agent).fullmatch
    if not any(map(is_agent, party.lead)) and any(is_agent(word) for p in same for word in p.lead):
        return False  # The same, in a sentence with clauses in both voices.
    if party.lead != other.lead and any(p.lead == party.lead for p in same):
        return False  # It keeps its own case or preposition, so only the order of the words changed.
    is_subject = any(0 <= modal.start - party.span[1] <= 2 for modal in ours.modals)
    return (kept or party.is_role == other.is_role) and bool(party.is_role or party.lead or is_subject)


def _is_passive(text: Wording, within: Range) -> bool:
    found = text.find(text.grammar.passive, within)
    return any(not any(m.start <= start and end < m.end for m in text.modals) for start, end in found)


def _names(text: Wording) -> set[str]:
    """Return the stems of capitalised names, of a modal's one-word subject, and of a passive's agent."""
    subjects = [text.stems_in(text.phrase(modal.start)[0], modal.start) for modal in text.modals]
    found = {subject[0] for subject in subjects if len(subject) == 1}
    if words_of(text.language).vocabulary.capitalises_nouns:  # An adverb may stand before the modal too.
        found &= {
            word
            for word, (start, _) in zip(text.stems, text.spans, strict=True)
            if text.text[start].isupper()
        }
    agents = [
        end for _, end in text.find(text.grammar.agent) if text.find(text.grammar.article, (end, end + 2))
    ]
    found |= {word for end in agents for word in text.stems_in(end, text.phrase(end)[1])[:1]}
    if not words_of(text.language).vocabulary.capitalises_nouns:
        found |= {word for match in _NAME.finditer(text.text) for word in text.stems_in(*match.span())}
    return found


def _parties(text: Wording, names: set[str]) -> list[Party]:
    roles = _roles(text.text, text.language)
    named = {
        span: frozenset([word])
        for span, word in zip(text.spans, text.stems, strict=True)
        if word in names and not any(start <= span[0] < end for start, end in roles)
    }
    found = []
    for span, keys in sorted((roles | named).items()):
        before = words(text.text[max(text.phrase(span[0])[0], span[0] - 30) : span[0]])[-2:]
        lead = [word for n, word in enumerate(before) if stop_words(text.language).issuperset(before[n:])]
        lead = [word for word in lead if not phrase(text.grammar.joint).fullmatch(word)]
        found.append(Party(span, keys, span in roles, tuple(lead)))
    return found


def _without(text: Wording, parties: list[Party]) -> Wording:
    characters = list(text.text)
    for start, end in (party.span for party in parties):
        characters[start:end] = "_" * (end - start)
    return wording("".join(characters), text.language)


def is_role(name: str, language: str) -> bool:
    """Tell a known kind of party, such as a controller or a tenant, from any other word."""
    return bool(_roles(name, language))


def _roles(text: str, language: str) -> dict[Range, frozenset[str]]:
    pattern, names = _role_names(language)
    return {match.span(): names[(match.lastindex or 1) - 1] for match in pattern.finditer(text)}


@cache
def _role_names(language: str) -> tuple[re.Pattern[str], list[frozenset[str]]]:
    vocabulary = words_of(language).vocabulary
    roles = groups(vocabulary.roles)
    names = sorted({name for role in roles for name in role.split()}, key=lambda name: (-len(name), name))
    ending = f"{either(vocabulary.noun_ending)}?"
    pattern = "|".join(f"({name.replace('_', f'{ending} ')}{ending})" for name in names)
    return phrase(pattern), [frozenset(role for role in roles if name in role.split()) for name in names]
