"""All the sources of one answer, looked up by the names and numbers with which it cites them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz.distance import LCSseq, Prefix

from evaluators.answers.authorities.authority import Authority, authority_of
from evaluators.answers.authorities.numbers import Key
from evaluators.answers.authorities.words import citing, kind_of, telling_words
from evaluators.answers.model import GivenSource
from evaluators.document import Block, Document

_PARTIES_SHARE = 0.6
"""Of a case's name, so many words must be among a source's parties. Reports shorten and reword them."""
_OF_AN_ACT = {"article", "§", "clause"}
_ACT_WORD = re.compile(rf"(?i:{citing('regulation', 'directive')}|\beu(?:ropean)?\b)")
_UMLAUT = re.compile("(?<=[aou])e")
_COMPOUND = re.compile(r"(?i)-?(?:richtlinie|verordnung|richtlijn|verordening)$")


@dataclass(frozen=True)
class Found:
    """The sources that a name may stand for. There are several where two versions of an act are given."""

    authorities: tuple[Authority, ...] = ()
    sure: bool = True
    """If false, they can't be ruled out, and no more."""


class Library:
    def __init__(self, sources: Sequence[GivenSource]) -> None:
        self.sources = sources
        self._by_position = {at: authority_of(s, s.document) for at, s in enumerate(sources) if s.document}
        self.authorities = list(self._by_position.values())
        self.unreadable = [source for source in sources if not source.document and not source.is_context]
        self.has_contexts = any(source.is_context for source in sources)

    @cached_property
    def excerpts(self) -> list[Authority]:
        return [authority for authority in self.authorities if authority.is_excerpt]

    @cached_property
    def wholes(self) -> list[Authority]:
        return [authority for authority in self.authorities if not authority.is_excerpt]

    @cached_property
    def searchable(self) -> list[Authority]:
        """Each whole authority by itself, and all the excerpts as one."""
        blocks = [block for authority in self.excerpts for block in authority.blocks]
        if len(self.excerpts) < 2:
            return self.authorities
        language = Counter(authority.language for authority in self.excerpts).most_common(1)[0][0]
        together = Document(id="", language=language, blocks=blocks)
        return [
            *self.wholes,
            Authority(GivenSource("", together, "the contexts", is_context=True), together, True),
        ]

    def around(self, authority: Authority) -> Authority:
        """Return what is searched when a statement is not where it points in this source."""
        return self.searchable[-1] if authority.is_excerpt and len(self.excerpts) > 1 else authority

    @cached_property
    def _owners(self) -> dict[str, Authority]:
        return {authority.blocks[0].id.rpartition("-")[0]: authority for authority in self.authorities
                if authority.blocks}  # fmt: skip

    @cached_property
    def _markers(self) -> dict[str, list[int]]:
        """A marker is a context's own id or, unless the ids are numbers themselves, its position."""
        contexts = {at: source for at, source in enumerate(self.sources) if source.is_context}
        ids: dict[str, list[int]] = {}
        for at, source in contexts.items():
            if source.id:
                ids.setdefault(source.id.casefold(), []).append(at)
        by_number = bool(ids) and all(id.isdecimal() and len(id) < 4 for id in ids)
        positions = {str(at + 1): [at] for at, source in contexts.items() if not (by_number and source.id)}
        # A file has no position that its reader could know, but it may have a number in front of its name.
        numbered = {
            str(int(found[1])): [at]
            for at, source in enumerate(self.sources)
            if at not in contexts and (found := re.match(r"\[?(\d{1,3})[\]\s._-](?!\d)", source.id))
        }
        return (numbered or ({"1": [0]} if len(self.sources) == 1 and not contexts else {})) | positions | ids

    def is_marker(self, label: str) -> bool:
        return label.casefold() in self._markers

    def marked(self, label: str) -> tuple[GivenSource, tuple[Authority, ...]]:
        """Return a marker's first source, and all that can be read. Chunks may share their document's id."""
        own = self._markers[label.casefold()]
        return self.sources[own[0]], tuple(self._by_position[at] for at in own if at in self._by_position)

    def labels_of(self, authority: Authority) -> list[str]:
        """Return the markers that stand for a source, its position first."""
        own = [label for label in self._markers if authority in self.marked(label)[1]]
        return [authority.source.id if label == authority.source.id.casefold() else label for label in own]

    def owner(self, block_id: str) -> Authority:
        return self._owners[block_id.rpartition("-")[0]]

    def block(self, block_id: str) -> Block:
        owner = self.owner(block_id)
        return owner.blocks[owner.positions[block_id]]

    def by_key(self, key: Key) -> tuple[Authority, ...]:
        def is_meant(own: Key) -> bool:  # A law report's short form has no first page.
            return own == key or (key[1].endswith(":") and own[1].startswith(key[1]))

        return tuple(one for one in self.authorities if any(map(is_meant, one.identity.keys)))

    def by_parties(self, name: str) -> tuple[Authority, ...]:
        shares = {case: share_of_parties(name, case) for case in self.authorities if case.identity.is_case}
        best = max(shares.values(), default=0)
        return tuple(case for case, share in shares.items() if share == best >= _PARTIES_SHARE)

    def by_act_name(self, name: str) -> tuple[Authority, ...]:
        """Find the acts that call themselves so, or whose title has the name's words or initials."""
        acts = [authority for authority in self.authorities if not authority.identity.is_case]
        own = telling_words(name)
        if named := [a for a in acts if own and any(own == telling_words(n) for n in a.identity.short_names)]:
            return tuple(named)
        kind = kind_of(name)
        alike = [act for act in acts if kind not in ("regulation", "directive") or act.identity.kind == kind]
        if name.isupper() and name.isalpha() and len(name) > 2:
            return tuple(act for act in alike if _abbreviates(name, act))
        if spelled_out := [act for act in alike if _spells_out(name, act)]:
            return tuple(spelled_out)
        subject = telling_words(_ACT_WORD.sub(" ", _COMPOUND.sub("", name)))
        return tuple(
            a for a in alike if subject and all(_is_among(w, a.identity.title_words) for w in subject)
        )

    def not_ruled_out(self, keys: Sequence[Key], names: Sequence[str], is_case: bool, language: str) -> Found:
        """Return the sources that say too little about themselves to tell whether they are the one cited."""

        def may_be(authority: Authority) -> bool:
            own = authority.identity
            if not (own.keys or own.name):
                return is_case == own.is_case or (is_case and not authority.units & _OF_AN_ACT)
            if is_case != own.is_case or {scheme for scheme, _ in own.keys} & {scheme for scheme, _ in keys}:
                return False
            if is_case:
                return may_be_the_case(authority, keys, names)
            # Its title can't be compared with a name in another language.
            kinds = {kind_of(name) for name in names} & {"regulation", "directive"}
            return not keys and authority.language != language and own.kind in kinds

        return Found(tuple(filter(may_be, self.wholes)), sure=False)


def share_of_parties(name: str, case: Authority) -> float:
    """Return how much of a name is among a case's parties. Their initials count as all of it."""
    wanted, parties = telling_words(re.sub(r"\(.*?\)", "", name)), case.identity.title_words
    if name.isupper() and len(name) > 3 and name.lower() in "".join(word[0] for word in parties):
        return 1
    return sum(_is_among(word, parties) for word in wanted) / len(wanted) if wanted else 0


def may_be_the_case(case: Authority, keys: Sequence[Key], names: Sequence[str]) -> bool:
    """A judgment doesn't give the numbers that it got later, nor always the short form of a party's name."""
    if names:
        told = [block for block in case.blocks if block.role == "facts"]
        return not keys and bool(told) and any(case.mentions((), name, told) for name in names)
    schemes = {scheme for scheme, _ in case.identity.keys}
    years = {value[:4] for scheme, value in case.identity.keys if scheme == "date"}

    def may_have(scheme: str, value: str) -> bool:
        if scheme == "ecli":
            country, _, year, _ = value.split(":", 3)
            return (country == "EU") == ("eu" in schemes) and (not years or year in years)
        return scheme in ("report", "neutral") and schemes <= {"date", "docket"}

    return all(may_have(*key) for key in keys)


def _is_among(word: str, known: Sequence[str]) -> bool:
    """Tell whether a word is known, allowing for endings ("Gesetzes"), abbreviations and "oe" for "ö"."""
    word, *known = (_UMLAUT.sub("", one) for one in (word, *known))
    return any(
        word == other
        or (len(word) > 3 and other.startswith(word))
        or Prefix.similarity(word, other) >= max(5, len(word) - 2, len(other) - 2)
        for other in known
    )


def _spells_out(name: str, act: Authority) -> bool:
    """Tell whether a German short title is what an act abbreviates, and has the stems of its long title."""
    own = act.identity
    stems = [re.sub("gesetz.*", "", word) for word in telling_words(name)]
    in_the_title = "gesetz" in name and all(
        any(Prefix.similarity(stem, word) >= max(5, len(stem) - 4) for word in own.title_words)
        for stem in stems
    )
    return in_the_title and any(
        LCSseq.similarity(short.lower(), name.lower()) == len(short) for short in own.short_names
    )


def _abbreviates(letters: str, act: Authority) -> bool:
    """Tell whether capitals are the initials of an act's name: CRD for a directive on consumer rights."""
    own = act.identity
    for name in own.short_names:
        if letters.lower() == "".join(word[0] for word in name.lower().split()):
            return True
    if own.kind not in ("regulation", "directive") or letters[-1].lower() != own.kind[0]:
        return False
    initials = "".join(word[0] for word in own.title_words)
    return bool(re.search(".?".join(letters[:-1].lower()), initials))
