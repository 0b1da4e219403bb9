"""Tells whether a statement says the same as one passage, in so nearly its words that it needs no reading.

It may change the form of words, take a listed synonym, move one phrase, and leave out what can't change the
rule. Anything else is a paraphrase, which may be right or wrong.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

import numpy as np

from evaluators.compare.conflicts import conflicts
from evaluators.compare.differences import differences
from evaluators.compare.references import points_to
from evaluators.compare.statement import Statement
from evaluators.compare.wording import Wording, wording
from evaluators.files.provisions import find_references
from evaluators.languages import LANGUAGES, phrase, words_of
from evaluators.search.provisions import provisions_of
from evaluators.text.terms import opposites, synonyms, terms
from evaluators.text.words import stems, words

_CANDIDATES = 4
_SHORT_PHRASE = 4
"""The most content words in a phrase that is left out of a plain duty or fact."""
_KEPT = 0.6
"""The share of the passage's other words that must then be kept."""
_LONGEST = 150
_LABEL = re.compile(r"[^.;]{1,70}:\s+(?=[A-ZÀ-Ý])")
_NUMBERS = re.compile(
    r"(?:^|(?<=:\s))(?:\(?\d{1,3}(?:\.\d{1,2})*[.)°]|\d{1,2}(?:\.\d{1,2})+|\d{1,3}(?=\s[A-Z]))\s"
)
_AND, _OR, _IF, _MUST = "<and>", "<or>", "<if>", "<must>"


@dataclass(frozen=True)
class _Token:
    key: str
    """A stem, or in angle brackets what a figure, modal, negation, bound or conjunction means."""
    start: int
    end: int

    @property
    def is_word(self) -> bool:
        return not self.key.startswith("<")


@lru_cache(maxsize=256)
def restated(statement: Statement) -> int | None:
    """Return the passage that says the same as the statement, if there is one."""
    whole = _restated(statement, statement.body)
    label = _LABEL.match(statement.body.text)
    if whole is None and label and _is_topic(label[0], statement.language):
        return _restated(statement, replace(statement, text=statement.body.text[label.end() :]))
    return whole


def _is_topic(label: str, language: str) -> bool:
    """Tell a label such as "Late payment:" from one that gives a figure, a party, a denial or an outcome."""
    own, vocabulary = wording(label, language), words_of(language).vocabulary
    telling = set(words(vocabulary.opposites)) & set(words(label))
    parties = set(stems(vocabulary.roles, language)) & set(own.stems)
    figures = [measure for measure in own.measures if not measure.implied]
    loaded = own.find(f"{own.grammar.implied_negation}\n{own.grammar.only}\n{_speaker(language)}")
    signs = figures or own.modals or own.denials or own.exceptions or loaded
    return len(own.stems) <= _SHORT_PHRASE and not (signs or telling or parties)


def _restated(statement: Statement, body: Statement) -> int | None:
    found = [n for n in (statement.verbatim, body.verbatim) if n is not None]
    if not found and body.language in LANGUAGES and not body.translated and body.source.passages:
        nearest = np.argsort(-body.match.scores, kind="stable")[:_CANDIDATES].tolist()
        nearest += sorted(statement.cited, key=lambda number: -body.match.scores[number])[:1]
        uses = body.source.index(body.language).has
        found = [
            number
            for number in nearest
            if says_the_same(body.text, body.reading(number), body.language, uses)
        ]
        found = [] if found and any(conflict.decisive for conflict in conflicts(statement)) else found
    for number in found:
        if (number == statement.verbatim or points_to(statement, number)) and _is_affirmed(body, number):
            return number
    return None


def _is_affirmed(statement: Statement, number: int) -> bool:
    """A judgment also holds what parties argue. Such words are backed only together with their speaker."""
    argues = phrase(_speaker(statement.language))
    in_view = provisions_of(statement.source).block_of(number).role == "view"
    asks = statement.reading(number).endswith("?") and not statement.text.endswith("?")
    return not asks and (not in_view or bool(argues.search(statement.text)))


def _speaker(language: str) -> str:
    numbering = words_of(language).numbering
    return f"{numbering.argues}\n{numbering.according_to}\n{numbering.goes_on}"


def says_the_same(text: str, passage: str, language: str, uses: Callable[[str], bool] | None = None) -> bool:
    """Compare a text with one passage. `uses` tells whether the whole source has a stem."""
    ours, theirs = wording(text, language), wording(_unnumbered(passage), language)
    said, given = _tokens(ours), _tokens(theirs)
    if not 2 <= len(said) <= _LONGEST:
        return False
    if ours.grammar.duty_in_present_tense and _MUST not in (token.key for token in given):
        said = [token for token in said if token.key != _MUST]
    places = [
        [
            at
            for at, other in enumerate(given)
            if _is_same(t, other, language, uses or theirs.stems.__contains__)
        ]
        for t in said
    ]
    renamed = sum(
        all(given[at].key != token.key for at in own) for token, own in zip(said, places, strict=True)
    )
    kept = _in_order(places) if all(places) and renamed <= max(1, len(said) // 4) else None
    if kept is None or not _leaves_out_nothing_vital(given, kept, theirs):
        return False
    return _keeps_prepositions(said, given, kept, ours, theirs) and not differences(
        ours.text, theirs.text, language
    )


def _unnumbered(text: str) -> str:
    return _NUMBERS.sub(" ", text)


def _tokens(text: Wording) -> list[_Token]:
    grammar = text.grammar
    signs = [
        *(_Token(f"<{m.key}>", m.start, m.end) for m in text.measures),
        *(_Token(f"<{bound.direction}>", bound.start, bound.end) for bound in text.bounds),
        *(_Token(f"<{'not ' * m.negated}{m.force}>", m.start, m.end) for m in text.modals),
        *(_Token("<except>", *span) for span in text.exceptions),
        *(_Token("<not>", *span) for span in text.denials),
        *(_Token(_IF, *span) for span in text.find(grammar.condition)),
        *(_Token("<only>", *span) for span in text.find(grammar.only)),
        *(_Token(_AND, *span) for span in text.find(grammar.conjunction)),
        *(_Token(_OR, *span) for span in text.find(grammar.disjunction)),
        *(_Token(stem, *span) for stem, span in zip(text.stems, text.spans, strict=True)),
    ]
    found: list[_Token] = []
    taken: set[int] = set()
    for token in signs:  # Of two that overlap, the one listed first stands.
        if taken.isdisjoint(range(token.start, token.end)):
            found.append(token)
            taken.update(range(token.start, token.end))
    skipped = set(stems(words_of(text.language).statements.connectives, text.language))
    return sorted((token for token in found if token.key not in skipped), key=lambda token: token.start)


def _is_same(ours: _Token, theirs: _Token, language: str, uses: Callable[[str], bool]) -> bool:
    if ours.key == theirs.key or not (ours.is_word and theirs.is_word):
        return ours.key == theirs.key
    if theirs.key in opposites(language).get(ours.key, ()):
        return False
    # A word that the source itself uses elsewhere is a term of its own there, and no synonym.
    return theirs.key in synonyms(language).get(ours.key, ()) and not uses(ours.key)


def _in_order(places: Sequence[Sequence[int]]) -> list[int] | None:
    """Give each token one of its places, so that all keep their order but for one phrase that has moved."""
    if (kept := _rising(places, set())) is not None:
        return kept
    size = len(places)
    for length in range(1, size // 2 + 1):
        for start in range(size - length + 1):
            for first in places[start]:
                moved = list(range(first, first + length))
                if all(at in own for at, own in zip(moved, places[start:], strict=False)):
                    rest = _rising([*places[:start], *places[start + length :]], set(moved))
                    if rest is not None:
                        return [*rest[:start], *moved, *rest[start:]]
    return None


def _rising(places: Sequence[Sequence[int]], taken: set[int]) -> list[int] | None:
    """Choose rising places that lie as close together as they can."""
    last = -1
    for own in places:
        if (last := next((at for at in own if at > last and at not in taken), -1)) < 0:
            return None
    chosen = [last + 1]
    for own in reversed(places):
        chosen.append(max(at for at in own if at < chosen[-1] and at not in taken))
    return chosen[:0:-1]


def _keeps_prepositions(
    said: Sequence[_Token], given: Sequence[_Token], kept: Sequence[int], ours: Wording, theirs: Wording
) -> bool:
    """Tell "paid to the bank" from "paid by the bank", and a moved phrase from a moved party or "not"."""
    directions = phrase(ours.grammar.direction)

    def before(tokens: Sequence[_Token], at: int, text: Wording) -> set[str]:
        return set(directions.findall(text.text[tokens[at - 1].end if at else 0 : tokens[at].start].lower()))

    for at, there in enumerate(kept):
        one, other = before(said, at, ours), before(given, there, theirs)
        if one and other and one.isdisjoint(other):
            return False
        jumps = at and there < kept[at - 1]
        # Two neighbours may change places, and a phrase with its own preposition, bound or "if" may move.
        if jumps and said[at].is_word and there != kept[at - 1] - 1:
            fronted = "," in ours.text[said[at - 1].end : said[at].start]
            small = words(ours.text[said[at - 1].end : said[at].start])
            set_off = set(small) & set(words(theirs.text[: given[there].start])[-3:][:-1] or small)
            if not (fronted or set_off):
                return False
    return True


def _leaves_out_nothing_vital(given: Sequence[_Token], kept: Sequence[int], text: Wording) -> bool:
    asides = [(r.start, r.end) for r in find_references(text.text)]
    asides += [(start, end) for start, end in _brackets(text.text)]
    ends = text.clause(given[min(kept)].start)[0], text.clause(given[max(kept)].start)[1]
    own = [at for at, token in enumerate(given) if ends[0] <= token.start < ends[1]]
    if any(token.key in (_IF, "<except>") for token in given[own[-1] + 1 :][:2]):
        return False
    signs = {given[at].key for at in own if not given[at].is_word}
    # Leaving words out of a plain duty or fact says less. Out of a ban, a right or a condition, it says more.
    is_plain = not any(key in (_IF, "<only>", "<except>", "<may>") or "<not" in key for key in signs)
    dropped = 0
    for is_kept, run in groupby(own, key=set(kept).__contains__):
        stretch = [] if is_kept else [given[at] for at in run]
        left = [t for t in stretch if t.key != _MUST]
        left = [t for t in left if not _is_aside(t, asides)]
        if not left or _is_boilerplate(left, text, opens=stretch[0] is given[own[0]]):
            continue
        if _AND in (stretch[0].key, stretch[-1].key) and _is_own_duty(stretch, signs):
            continue
        after_start = stretch[0].start > min([m.start for m in text.modals] or [given[own[0]].end])
        if not (is_plain and after_start and _is_short_phrase(left, given, text)):
            return False
        dropped += len(left)
    return len(kept) >= _KEPT * (len(kept) + dropped)


def _brackets(text: str) -> list[tuple[int, int]]:
    return [(start, text.find(")", start)) for start, sign in enumerate(text) if sign == "("]


def _is_aside(token: _Token, asides: Sequence[tuple[int, int]]) -> bool:
    limits = token.key in (_IF, "<except>", "<only>") or "<not" in token.key
    return not limits and any(start <= token.start < end for start, end in asides)


def _is_boilerplate(left: Sequence[_Token], text: Wording, opens: bool) -> bool:
    """Tell "under this Agreement", "referred to in" and a court's "It must be noted that"."""
    language = words_of(text.language)
    filler = set(terms(language.statements.boilerplate, text.language))
    spoken = text.text[: left[-1].end + 1]
    if opens and phrase(language.numbering.court_speaks).search(spoken) and len(left) <= _SHORT_PHRASE:
        return all(token.is_word for token in left) and not phrase(_speaker(text.language)).search(spoken)
    return all(token.key in filler for token in left)


def _is_own_duty(stretch: Sequence[_Token], signs: set[str]) -> bool:
    """Tell a further duty or object, joined by "and", from a further condition."""
    return not signs & {_IF, _OR, "<only>", "<except>", "<may>"} and len(stretch) > 1


def _is_short_phrase(left: Sequence[_Token], given: Sequence[_Token], text: Wording) -> bool:
    """Tell a phrase such as "in writing", which a preposition sets off, from an adjective or a clause."""
    at = given.index(left[0])
    gap = given[at - 1].end, left[0].start
    following = given[given.index(left[-1]) + 1 :][:1]
    qualifies = (
        bool(following) and following[0].is_word and text.text[left[-1].end : following[0].start] in " -"
    )
    set_off = bool(words(text.text[slice(*gap)])) and not text.find(text.grammar.subordinator, gap)
    return set_off and not qualifies and len(left) <= _SHORT_PHRASE and all(t.is_word for t in left)
