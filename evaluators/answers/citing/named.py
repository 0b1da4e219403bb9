"""An authority as a text names it, and whether all that a citation says of a case fits the source."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from evaluators.answers.authorities.authority import Authority
from evaluators.answers.authorities.library import Found, may_be_the_case, share_of_parties
from evaluators.answers.authorities.numbers import Key
from evaluators.answers.authorities.words import citing, telling_words

_VERSUS = re.compile(rf"\s{citing('versus')}\s")


@dataclass(frozen=True)
class Named:
    name: str
    is_case: bool
    found: Found
    keys: tuple[Key, ...] = ()
    conflict: str = ""
    """What the citation says that is not true of the source."""
    doubt: str = ""
    """Why it may be another authority than the source that was found."""

    @classmethod
    def unknown(cls, words: str, is_case: bool = True) -> "Named":
        return cls(words, is_case, Found(), doubt=f"It isn't clear which source “{words}” is.")

    @property
    def is_cited_by_paragraph(self) -> bool:
        """Tell whether a bare number is a paragraph, as in Luxembourg and Strasbourg, and not a page."""
        schemes = {scheme for one in self.found.authorities for scheme, _ in one.identity.keys}
        return bool(schemes & {"eu", "application"}) and all(scheme != "report" for scheme, _ in self.keys)


def compared(
    named: Named, keys: Sequence[Key], names: Sequence[str], opinion: Sequence[str], language: str
) -> Named:
    """Hold a case that was found against the rest of its citation: its kind, date, ECLI and parties."""
    given = named.found.authorities
    alike = tuple(case for case in given if case.identity.is_opinion == bool(opinion))
    if opinion and not alike:
        return Named(f"{opinion[0]} in {named.name}", True, Found())
    if given and not alike:
        doubt = f"The source for {named.name} is an Advocate General's Opinion, and not the judgment."
        return replace(named, found=Found(given, sure=False), doubt=doubt)
    if not (alike and named.found.sure) or named.conflict:
        return named
    named = replace(named, found=Found(alike))
    for key in keys:
        if all(_rules_out(case, key) for case in alike):
            what = "date" if key[0] == "date" else "ECLI"
            return replace(named, conflict=f"The {what} that is cited is not that of {alike[0].name}.")
    for name in names:
        sides = [side for side in _VERSUS.split(name) if telling_words(side)]
        fitting = [any(_fits(side, case) for case in alike) for side in sides]
        # A case may have a popular name, and a party's name may be translated or left out of the copy.
        if len(sides) > 1 and not any(fitting) and alike[0].language == language and _has_parties(alike[0]):
            return replace(named, conflict=f"{alike[0].name} has other parties than “{name}”.")
        if not all(fitting):
            return replace(named, doubt=f"Nothing in {alike[0].name} shows that it is called “{name}”.")
    return named


def _rules_out(case: Authority, key: Key) -> bool:
    own = [value for scheme, value in case.identity.keys if scheme == key[0]]
    if key[0] == "ecli" and not own:
        years = {value[:4] for scheme, value in case.identity.keys if scheme == "date"}
        return bool(years) and key[1].split(":")[2] not in years
    return key[0] in ("date", "ecli") and bool(own) and key[1] not in own


def _fits(name: str, case: Authority) -> bool:
    return share_of_parties(name, case) >= 0.5 or may_be_the_case(case, (), [name])


def _has_parties(case: Authority) -> bool:
    return any(_VERSUS.search(f" {block.text} ") for block in case.blocks[:15] if not block.place)
