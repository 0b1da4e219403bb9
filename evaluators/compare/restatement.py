"""Tells whether a statement says the same as one passage, in so nearly its words that it needs no reading.

It may change the form of words, take a listed synonym, move one phrase, and leave out what can't change the
rule. Anything else is a paraphrase, which may be right or wrong.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from evaluators.compare.conflicts import conflicts
from evaluators.compare.differences import differences
from evaluators.compare.omissions import omits_nothing_vital, speaker
from evaluators.compare.references import points_to
from evaluators.compare.rows import reads_row
from evaluators.compare.statement import Statement
from evaluators.compare.tokens import MUST, Token, tokens
from evaluators.compare.wording import Wording, wording
from evaluators.languages import LANGUAGES, phrase, words_of
from evaluators.search.passages import plain
from evaluators.search.provisions import provisions_of
from evaluators.text.terms import opposites, synonyms
from evaluators.text.words import stems, words

_CANDIDATES = 4
_LIST = 30
_OF_RULES = ("article", "§", "clause", "annex", "schedule", "recital")
_LONGEST_LABEL = 4
_LONGEST = 150
_LABEL = re.compile(r"[^.;]{1,70}:\s+(?=[A-ZÀ-Ý])")
_NUMBERS = re.compile(
    r"(?:^|(?<=:\s))(?:\(?\d{1,3}(?:\.\d{1,2})*[.)°]|\d{1,2}(?:\.\d{1,2})+|\d{1,3}(?=\s[A-Z]))\s"
)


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
    loaded = own.find(f"{own.grammar.implied_negation}\n{own.grammar.only}") or speaker(language).search(
        label
    )
    signs = figures or own.modals or own.denials or own.exceptions or loaded
    return len(own.stems) <= _LONGEST_LABEL and not (signs or telling or parties)


def _restated(statement: Statement, body: Statement) -> int | None:
    nearest = np.argsort(-body.match.scores, kind="stable")[:_CANDIDATES].tolist()
    cited = sorted(statement.cited, key=lambda number: -body.match.scores[number])[:1]
    for number in dict.fromkeys(
        n for n in (statement.verbatim, body.verbatim, *cited, *nearest) if n is not None
    ):
        texts = _readings(statement, number)
        if not _is_affirmed(body, number):
            continue
        verbatim = {plain(form) for text in texts for form in (text, _unnumbered(text))}
        if plain(statement.text) in verbatim:
            return number
        same = plain(body.text) in verbatim or _is_the_same(body, number, texts)
        if same and points_to(statement, number):
            return (
                None
                if any(c.decisive and (c.passage in (None, number)) for c in conflicts(statement))
                else number
            )
    return None


def _readings(statement: Statement, number: int) -> list[str]:
    """Return the texts that a passage stands for: its whole sentence and, if it can stand alone, itself."""
    passages, grammar = statement.source.passages, words_of(statement.source_language).grammar
    passage = passages[number]
    sentence, lead = passage.sentence, passage.lead
    if lead is None or len(passage.pieces) > 1:
        return [sentence, *[passage.reading] * bool(lead)]
    texts = [sentence] if lead.text in sentence else []
    # One of several conditions is enough only in a list of alternatives.
    entries = [
        other.text for other in passages[max(0, number - _LIST) : number + _LIST] if other.lead is lead
    ]
    alternatives = any(phrase(grammar.disjunction).search(entry[-6:]) for entry in entries)
    if (
        alternatives
        or len(entries) == 1
        or not phrase(f"{grammar.condition}\n{grammar.exception}").search(lead.text)
    ):
        texts.append(f"{lead.text} {passage.text if texts else sentence}")
    return texts


def _is_the_same(statement: Statement, number: int, texts: Sequence[str]) -> bool:
    source, language = statement.source, statement.language
    if language not in LANGUAGES or statement.translated:
        return False
    block = provisions_of(source).block_of(number)
    is_rule = block.role in ("law", "reasoning") or any(unit in _OF_RULES for unit, _ in block.place)
    # Without numbering to go by, a present tense is a rule in the languages that lay down duties in it.
    is_rule = is_rule or (words_of(language).grammar.duty_in_present_tense and block.role != "facts")
    uses = source.index(language).has
    same = any(says_the_same(statement.text, text, language, uses, is_rule) for text in texts)
    return same or reads_row(statement, number)


def _is_affirmed(statement: Statement, number: int) -> bool:
    """A judgment also holds what parties argue. Such words are backed only together with their speaker."""
    argues = speaker(statement.language)
    in_view = provisions_of(statement.source).block_of(number).role == "view"
    asks = statement.reading(number).endswith("?") and not statement.text.endswith("?")
    return not asks and (not in_view or bool(argues.search(statement.text)))


def says_the_same(
    text: str, passage: str, language: str, uses: Callable[[str], bool] | None = None, is_rule: bool = True
) -> bool:
    """Compare a text with one passage. `uses` tells whether the whole source has a stem."""
    ours, theirs = wording(text, language), wording(_unnumbered(passage), language)
    said, given = tokens(ours), tokens(theirs)
    if not 2 <= len(said) <= _LONGEST:
        return False
    if ours.grammar.duty_in_present_tense and MUST not in (token.key for token in given):
        said = [token for token in said if token.key != MUST]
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
    if kept is None or not omits_nothing_vital(given, kept, theirs, is_rule):
        return False
    return _keeps_prepositions(said, given, kept, ours, theirs) and not differences(
        ours.text, theirs.text, language
    )


def _unnumbered(text: str) -> str:
    return _NUMBERS.sub(" ", text)


def _is_same(ours: Token, theirs: Token, language: str, uses: Callable[[str], bool]) -> bool:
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
    said: Sequence[Token], given: Sequence[Token], kept: Sequence[int], ours: Wording, theirs: Wording
) -> bool:
    """Tell "paid to the bank" from "paid by the bank", and a moved phrase from a moved party or "not"."""
    directions = phrase(ours.grammar.direction)

    def before(row: Sequence[Token], at: int, text: Wording) -> set[str]:
        return set(directions.findall(text.text[row[at - 1].end if at else 0 : row[at].start].lower()))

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
