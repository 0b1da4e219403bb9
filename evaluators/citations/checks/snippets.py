"""Grades how badly a quote differs from the block that it was taken from."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from evaluators.citations.decision import Decision, shingles
from evaluators.report import Severity
from evaluators.search.alignment import Alignment, Edit, align
from evaluators.search.quotes import OMISSION
from evaluators.search.whole_words import WORD
from evaluators.text.folding import Folded, fold
from evaluators.text.modals import negations
from evaluators.text.quantities import quantities
from evaluators.text.words import shortened, words

_SAME_PASSAGE = 0.6
_STRAY_WORDS = 3
_REACH = 12
"""How many blocks a page break, with its footnotes and headers, may put between two parts of a text."""
_NUMBER = re.compile(r"(?:(?<!\S)-)?\d+[a-z]*")


@dataclass(frozen=True)
class Fit:
    """A damaged quote's alignment with one block."""

    position: int
    alignment: Alignment
    runs_on: list[Edit]
    """The ends of the quote that stand in nearby blocks."""
    explained: float
    """The share of the quote that this block and the nearby ones account for."""


def fit(quote: str, position: int, source: Decision) -> Fit | None:
    """Align a quote with a block. Return None if it wasn't taken from that block."""
    alignment = align(quote, Folded(source.blocks[position].text))
    if alignment is None:
        return None
    ends = (edit for edit in alignment.edits if edit.at_end)
    runs_on = [edit for edit in ends if _stands_near(quote[slice(*edit.quote)], position, source)]
    explained = alignment.similarity
    if runs_on and _reaches_edge(alignment, position, source):
        explained += sum(edit.quote[1] - edit.quote[0] for edit in runs_on) / len(quote)
    return Fit(position, alignment, runs_on, min(explained, 1.0)) if explained >= _SAME_PASSAGE else None


def _stands_near(end: str, position: int, source: Decision) -> bool:
    wanted = words(end)
    if len(wanted) <= _STRAY_WORDS:
        return False
    near = range(max(position - _REACH, 0), min(position + _REACH + 1, len(source.blocks)))
    around = "".join(source.plain(other) for other in near if other != position)
    found = [needle in around for needle, _ in shingles(wanted)]
    return sum(found) >= 0.7 * len(found)


def _reaches_edge(alignment: Alignment, position: int, source: Decision) -> bool:
    text, (start, end) = source.unmarked(position), alignment.span
    shared = sum(len(words(c.source)) for c in alignment.difference if c.source == c.output)
    unbroken = all(edit.at_end for edit in alignment.edits) or alignment.similarity >= 0.4
    return unbroken and shared > _STRAY_WORDS and not (words(text[:start]) and words(text[end:]))


def harm(quote: str, fitted: Fit, source: Decision) -> tuple[Severity, str]:
    """Return the difference's severity, and words for it that follow "The quote from block 12"."""
    written, text = source.blocks[fitted.position].text, source.unmarked(fitted.position)
    edits = [edit for edit in fitted.alignment.edits if edit not in fitted.runs_on]
    inner = [e for e in edits if not e.at_end and _letters(quote, e.quote) != _letters(text, e.source)]
    ends = [edit for edit in edits if edit.at_end]
    for edit in edits:
        ours, theirs = _sides(quote, written if edit.at_end else text, edit, fitted.alignment)
        # An ellipsis at an end says that the word beside it may be cut short.
        cut_openly = edit.at_end and ours in theirs and OMISSION.search(quote[slice(*edit.quote)])
        if not cut_openly and _changes_number(ours, theirs, edit.at_end, source.language):
            return "high", f"changes a number: {_contrast(quote, written, edit, fitted.alignment)}"
    for edit in [*inner, *ends]:
        if _changes_negation(quote, text, edit, fitted.alignment, source.language):
            return "high", f"changes a negation: {_contrast(quote, text, edit, fitted.alignment)}"
    if inner:
        worst = max(inner, key=lambda edit: edit.source[1] - edit.source[0] + edit.quote[1] - edit.quote[0])
        more = f", among {len(inner)} differences" if len(inner) > 1 else ""
        return "medium", f"is not word for word: {_contrast(quote, text, worst, fitted.alignment)}{more}"
    for edit in ends:
        if len(words(added := quote[slice(*edit.quote)])) > _STRAY_WORDS:
            return "medium", f"adds words that the block doesn't have there: {quoted(added)}"
    if fitted.runs_on:
        return "low", "runs on into a neighbouring block"
    if ends:
        return "low", f"is off at one end only: {quoted(quote[slice(*ends[0].quote)])}"
    return "low", "differs only in accents, capitals, spacing, punctuation or footnote marks"


def _letters(text: str, stretch: tuple[int, int]) -> str:
    decomposed = unicodedata.normalize("NFKD", text[slice(*stretch)]).casefold()
    return "".join(character for character in decomposed if character.isalnum())


def _essence(text: str, stretch: tuple[int, int]) -> tuple[str, int]:
    """Return a stretch's letters, and how many marks it has that make another figure of the same digits."""
    return _letters(text, stretch), len(re.findall(r",|\d\.\s?\d|(?<!\S)-\d", fold(text[slice(*stretch)])))


def _sides(quote: str, text: str, edit: Edit, alignment: Alignment) -> tuple[str, str]:
    """Return an edit's text in the quote and in the block. At an end, that is one word of each."""
    if not edit.at_end:
        if _essence(quote, edit.quote) == _essence(text, edit.source):
            return "", ""
        # The words on either side make a day or a month part of its date, and a comma part of its amount.
        return _with_context(quote, edit.quote), _with_context(text, edit.source)
    sides = quote[slice(*edit.quote)], text[: alignment.span[0]], text[alignment.span[1] :]
    added, before, after = (WORD.findall(fold(side).lower()) or [""] for side in sides)
    opens = edit.quote[0] == len(quote) - len(quote.lstrip())
    return (added[-1], before[-1]) if opens else (added[0], after[0])


def _with_context(text: str, stretch: tuple[int, int]) -> str:
    before = re.search(r"(?:\d\S*\s*)?$", text[max(stretch[0] - 20, 0) : stretch[0]])
    after = re.match(r"(?:\s*\d\S*)?", text[stretch[1] :])
    return fold(f"{before[0] if before else ''}{text[slice(*stretch)]}{after[0] if after else ''}")


def _changes_number(ours: str, theirs: str, at_end: bool, language: str) -> bool:
    """Tell whether the quote has a number that the block lacks. Leaving one out is no change."""
    stated, true = ([q.value for q in quantities(side, language)] for side in (ours, theirs))
    if at_end:
        return bool(stated and true) and ours != theirs
    return not (_within(stated, true) and _within(_NUMBER.findall(ours), _NUMBER.findall(theirs)))


def _within(some: Iterable[object], others: Iterable[object]) -> bool:
    remaining = iter(others)
    return all(value in remaining for value in some)


def _changes_negation(quote: str, text: str, edit: Edit, alignment: Alignment, language: str) -> bool:
    def negates(whole: str, stretch: tuple[int, int]) -> bool:
        start, end = stretch
        return start < end and any(a < end and start < b for a, b in negations(whole, language))

    if edit.at_end:
        ours, theirs = _sides(quote, text, edit, alignment)
        return bool(negations(ours, language)) and not theirs.startswith(ours)
    if OMISSION.search(quote[slice(*edit.quote)]) and len(words(text[slice(*edit.source)])) > _STRAY_WORDS:
        return False  # A clause that is openly left out takes its own negation with it.
    return negates(quote, edit.quote) != negates(text, edit.source)


def _contrast(quote: str, text: str, edit: Edit, alignment: Alignment) -> str:
    ours, theirs = quote[slice(*edit.quote)], text[slice(*edit.source)]
    if edit.at_end:
        ours, theirs = _sides(quote, text, edit, alignment)
    if not theirs.strip():
        return f"it adds {quoted(ours)}"
    if not words(ours):
        return f"it leaves out {quoted(theirs.strip(' ,;') or theirs)}"
    return f"it has {quoted(ours)} where the court wrote {quoted(theirs)}"


def quoted(text: str, most: int = 80) -> str:
    return f"“{shortened(text, most)}”"
