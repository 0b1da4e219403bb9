"""Puts a statement's terms in the form that its passage uses. The source is never changed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from evaluators.compare.conflicts import Conflict
from evaluators.compare.difference import Difference
from evaluators.compare.statement import Statement, languages
from evaluators.document import Block
from evaluators.glossary.terms import Term, terms_in
from evaluators.search.retrieval import indexed

QUOTED = re.compile(r""""[^"]+"|“[^”]+”|„[^“”]+[“”]|«[^»]+»|(?<!\w)['‘]\S.*?['’](?!\w)""")


@dataclass(frozen=True)
class Swap:
    start: int
    end: int
    words: str


@dataclass(frozen=True)
class Reworded:
    original: str
    swaps: Sequence[Swap] = ()
    """In order, and none overlapping another."""

    @property
    def text(self) -> str:
        text = self.original
        for swap in reversed(self.swaps):
            text = text[: swap.start] + swap.words + text[swap.end :]
        return text

    @property
    def note(self) -> str:
        """Tell a reviewer what was read as what. It is empty if nothing was."""
        pairs = dict.fromkeys(f"“{self.original[s.start : s.end]}” as “{s.words}”" for s in self.swaps)
        return f"It was read with {' and '.join(pairs)}." if pairs else ""

    def restored(self, difference: Difference) -> Difference:
        """Move a difference in `text` to the original's words. One inside a term takes in all of the term."""
        if not self.swaps:
            return difference
        (start, before), (end, after) = (
            self._place(difference.output[0], is_end=False),
            self._place(difference.output[1], is_end=True),
        )
        given = difference.given
        if difference.said and given:
            given = before + given + after
        return replace(
            difference, output=(start, end), said=difference.said and self.original[start:end], given=given
        )

    def restored_in(self, conflicts: Iterable[Conflict]) -> list[Conflict]:
        return [replace(conflict, difference=self.restored(conflict.difference)) for conflict in conflicts]

    def _place(self, offset: int, is_end: bool) -> tuple[int, str]:
        """Return the original's offset, and the part of a swap's words that was passed over to reach it."""
        for swap in self.swaps:
            inside = offset - swap.start
            if inside <= 0:
                break
            if inside < len(swap.words):
                return (swap.end, swap.words[inside:]) if is_end else (swap.start, swap.words[:inside])
            offset -= len(swap.words) - (swap.end - swap.start)
        return offset, ""


def meanings_in(text: str) -> dict[str, str]:
    """Return the terms that a text uses, each with its meaning."""
    return {term.short: term.long for term in terms_in(text)}


def reworded(text: str, source: str | Sequence[Block], language: str | None = None) -> Reworded:
    """Reword a statement for the passage that it then fits best. Quotations stay as they are."""
    quoted = [match.span() for match in QUOTED.finditer(text)]
    uses = [
        (term, use)
        for term in terms_in(text)
        for use in term.uses(text)
        if not any(start < use.start() < end for start, end in quoted)
    ]
    if not uses:
        return Reworded(text)
    whole = source if isinstance(source, str) else "\n".join(block.text for block in source)
    anywhere = {term: term.uses(whole) for term, _ in uses}

    def fitted_to(passage: str) -> Reworded:
        near = [(term, use, term.uses(passage)) for term, use in uses]
        near.sort(key=lambda each: not each[2])
        return _with(text, (_swap(term, use, found or anywhere[term]) for term, use, found in near))

    if isinstance(source, str) or all(_is_settled(use, anywhere[term]) for term, use in uses):
        return fitted_to(whole)
    index = indexed(source)
    ours, theirs = languages(text, index, language)
    forms = [
        text,
        _with(text, (Swap(*use.span(), term.long) for term, use in uses)).text,
        _with(text, (Swap(*use.span(), term.short) for term, use in uses)).text,
    ]
    nearest = [
        n for form in dict.fromkeys(forms) for n in Statement(form, ours, index, theirs).match.cover(2)
    ]
    options = {number: fitted_to(index.passages[number].reading) for number in nearest}

    def fit(number: int) -> float:
        match = Statement(options[number].text, ours, index, theirs).match
        return round(float(match.weights @ match.held([number])), 3)

    return options[max(options, key=fit)] if options else fitted_to(whole)


def _is_settled(use: re.Match[str], found: Sequence[re.Match[str]]) -> bool:
    """Tell whether the source has no other form than the statement's, so that no passage need be chosen."""
    return all(other.lastgroup == use.lastgroup for other in found)


def _swap(term: Term, use: re.Match[str], found: Sequence[re.Match[str]]) -> Swap:
    """Choose the source's form. A term that it doesn't have is spelled out."""
    words = use[0]
    if not found:
        words = words if term.origin == "source" or use.lastgroup == "long" else term.long
    elif all(other.lastgroup != use.lastgroup for other in found):
        # What the output takes an abbreviation to mean is no proof that the source means the same by it.
        usable = (other[0] for other in found if term.origin != "output" or other.lastgroup != "short")
        words = " ".join(next(usable, words).split())
    return Swap(*use.span(), words)


def _with(text: str, swaps: Iterable[Swap]) -> Reworded:
    changing = (swap for swap in _apart(swaps) if swap.words != text[swap.start : swap.end])
    return Reworded(text, sorted(changing, key=lambda swap: swap.start))


def _apart(swaps: Iterable[Swap]) -> Iterator[Swap]:
    """Of swaps that overlap, keep the longest, and then the first."""
    kept: list[Swap] = []
    for swap in sorted(swaps, key=lambda swap: swap.start - swap.end):
        if all(swap.end <= other.start or other.end <= swap.start for other in kept):
            kept.append(swap)
            yield swap
