"""The terms that hold for the evaluation under way: the source's, the firm's and the output's own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from evaluators.document import Block
from evaluators.glossary.definitions import CLOSING, OPENING, abbreviations, defined_terms

_GAP = r"[\s‑-]+"
_BEFORE, _AFTER = r"(?<![\w/])(?<!\w-)(?<!\d[.,])", r"(?![\w/]|[.,]\d)"


@dataclass(frozen=True)
class Texts:
    """An input's wording, in which definitions are looked for."""

    output: str = ""
    source: Sequence[Block] = ()


@dataclass(frozen=True)
class Term:
    short: str
    long: str
    origin: Literal["source", "firm", "output"]

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        """Match either form, or one with the other in brackets. "IT" is not "it", nor "Bank" "bank"."""
        short, long = _spaced(self.short), f"(?i:{_spaced(self.long)})"
        if self.short.islower():
            short = f"(?i:{short})"
        aside = rf"(?:[\w-]+[,:]?\s){{0,3}}{OPENING}{short}{CLOSING}|{short}"
        both = rf"{long}\s?\((?:{aside})\)|{short}\s?\({long}\)"
        forms = [f"(?P<long>{long})", f"(?P<short>{short})"]
        if len(self.short) > len(self.long):
            forms.reverse()
        return re.compile(rf"{_BEFORE}(?:(?P<both>{both})|{'|'.join(forms)}){_AFTER}")

    @cached_property
    def _first_words(self) -> list[str]:
        return [re.split(_GAP, form.strip("‑- "))[0].lower() for form in (self.short, self.long)]

    def may_be_in(self, lowered: str) -> bool:
        """Rule most texts out without compiling a pattern."""
        return any(word in lowered for word in self._first_words)

    def uses(self, text: str) -> list[re.Match[str]]:
        """Find where the term stands. Each match's `lastgroup` names its form: short, long or both."""
        return _matches(self._pattern, text)


@lru_cache(maxsize=64)
def _matches(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """Cached, since each statement asks the same of the whole source."""
    return list(pattern.finditer(text))


def _spaced(form: str) -> str:
    return _GAP.join(map(re.escape, re.split(_GAP, form.strip("‑- ")))).replace("'", "['’]") + "s?"


class Glossary:
    def __init__(self, given: Mapping[str, str], texts: Texts) -> None:
        self._given, self._texts = given, texts

    @cached_property
    def terms(self) -> list[Term]:
        """Give each term one meaning. One that a text defines in two ways is left alone.

        An output may only abbreviate: it can't define itself into being right.
        """
        source = "\n".join(block.text for block in self._texts.source)
        chosen: dict[str, Term | None] = {}
        for terms in (
            [Term(*pair, "source") for pair in abbreviations(source)],
            [Term(*pair, "firm") for pair in self._given.items()],
            [Term(*pair, "source") for pair in defined_terms(source)],
            [Term(*pair, "output") for pair in abbreviations(self._texts.output.replace("*", ""))],
        ):
            chosen = _unambiguous(terms) | chosen
        return [term for term in chosen.values() if term]


def _unambiguous(terms: Iterable[Term]) -> dict[str, Term | None]:
    meanings: dict[str, dict[str, Term]] = defaultdict(dict)
    for term in terms:
        meanings[term.short].setdefault(re.sub(r"\W|s\b", "", term.long.lower()), term)
    return {short: next(iter(own.values())) if len(own) == 1 else None for short, own in meanings.items()}


_GLOSSARY: ContextVar[Glossary | None] = ContextVar("glossary", default=None)


@contextmanager
def using_glossary(glossary: Glossary) -> Iterator[None]:
    token = _GLOSSARY.set(glossary)
    try:
        yield
    finally:
        _GLOSSARY.reset(token)


def terms_in(text: str) -> list[Term]:
    """Return the terms in force that a text uses, in either form."""
    glossary, lowered = _GLOSSARY.get(), text.lower()
    terms = glossary.terms if glossary else []
    return [term for term in terms if term.may_be_in(lowered) and term.uses(text)]
