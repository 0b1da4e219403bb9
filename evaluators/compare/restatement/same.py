"""Tells whether a statement says the same as one passage, in so nearly its words that it needs no reading.

It may change the form of words, take a listed equivalent, move a few phrases, and leave out what can't
change the rule. Anything else is a paraphrase, which may be right or wrong.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from evaluators.compare.conflicts import conflicts
from evaluators.compare.differences import differences
from evaluators.compare.kinds.references import points_to
from evaluators.compare.restatement.context import is_affirmed, stands_alone
from evaluators.compare.restatement.omissions import omits_nothing_vital, speaker
from evaluators.compare.restatement.order import keeps_order, laid_on
from evaluators.compare.restatement.rows import reads_row
from evaluators.compare.restatement.tokens import MUST, tokens
from evaluators.compare.statement import Statement
from evaluators.compare.wording import wording
from evaluators.languages import LANGUAGES, phrase, words_of
from evaluators.search.passages import plain
from evaluators.search.provisions import provisions_of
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
    opens_sentence = phrase(own.grammar.article).match(label.strip())
    return len(own.stems) <= _LONGEST_LABEL and not (signs or telling or parties or opens_sentence)


def _restated(statement: Statement, body: Statement) -> int | None:
    nearest = np.argsort(-body.match.scores, kind="stable")[:_CANDIDATES].tolist()
    cited = sorted(statement.cited, key=lambda number: -body.match.scores[number])[:1]
    for number in dict.fromkeys(
        n for n in (statement.verbatim, body.verbatim, *cited, *nearest) if n is not None
    ):
        texts = _readings(statement, number)
        if not (is_affirmed(body, number) and stands_alone(statement, number, nearest)):
            continue
        verbatim = {plain(form) for text in texts for form in (text, _unnumbered(text))}
        if plain(statement.text) in verbatim:
            return number
        same = plain(body.text) in verbatim or _is_the_same(body, number, texts)
        if same and points_to(statement, number):
            differs = any(c.decisive and c.passage in (None, number) for c in conflicts(statement))
            return None if differs else number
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
    same = any(says_the_same(statement.text, text, language, is_rule) for text in texts)
    return same or reads_row(statement, number)


def says_the_same(text: str, passage: str, language: str, is_rule: bool = True) -> bool:
    """Compare a text with one passage. `is_rule` tells a provision from a narrative."""
    ours, theirs = wording(text, language), wording(_unnumbered(passage), language)
    said, given = tokens(ours), tokens(theirs)
    duty = ours.grammar.duty_in_present_tense or theirs.find(words_of(language).statements.undertakes)
    spare = {MUST} if duty and all(modal.force == "must" for modal in theirs.modals) else set()
    if not 2 <= len(said) <= _LONGEST or not {t.key for t in said} <= {t.key for t in given} | spare:
        return False
    laid = list(zip(said, laid_on(said, given), strict=True))
    if any(place is None and token.key not in spare for token, place in laid):
        return False
    said, kept = [t for t, place in laid if place is not None], [p for _, p in laid if p is not None]
    return (
        bool(kept)
        and keeps_order(said, given, kept, ours, theirs)
        and omits_nothing_vital(given, kept, theirs, is_rule)
        and not differences(ours.text, theirs.text, language)
    )


def _unnumbered(text: str) -> str:
    return _NUMBERS.sub(" ", text)
