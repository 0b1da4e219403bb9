"""The stems by which texts are matched, with their synonyms and opposites."""

import re
from collections import defaultdict
from functools import cache

from evaluators.languages import phrase, words_of
from evaluators.text.words import groups, stems


def terms(text: str, language: str) -> list[str]:
    """Return a text's stems in order, without those that a source need not have."""
    slight = _slight(language)
    for long_name, short_name in _role_names(language):
        text = long_name.sub(short_name, text)
    return [term for term in stems(text, language) if term not in slight]


@cache
def synonyms(language: str) -> dict[str, set[str]]:
    vocabulary = words_of(language).vocabulary
    found: dict[str, set[str]] = defaultdict(set)
    for group in groups(vocabulary.synonyms) + groups(vocabulary.roles):
        members = {term for name in group.split() for term in stems(name, language) if "_" not in name}
        for member in members:
            found[member] |= members - {member}
    return dict(found)


@cache
def opposites(language: str) -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for group in groups(words_of(language).vocabulary.opposites):
        one, other = (set(stems(side, language)) for side in group.split("/"))
        for term in one | other:
            found[term] |= other if term in one else one
    return dict(found)


@cache
def _role_names(language: str) -> list[tuple[re.Pattern[str], str]]:
    """Pair a party's name of several words with its name of one: "receiving party", "recipient"."""
    roles = [role.split() for role in groups(words_of(language).vocabulary.roles)]
    return [
        (phrase(names[0].replace("_", " ")), names[-1])
        for names in roles
        if "_" in names[0] and "_" not in names[-1]
    ]


@cache
def _slight(language: str) -> set[str]:
    return set(stems(words_of(language).vocabulary.slight_words, language))
