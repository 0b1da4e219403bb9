"""Finds the passages in which a source defines the terms that another of its passages uses."""

import re

from evaluators.search.retrieval import IndexedSource, kept_with_source

_TERM = '[‘“„«"\'] ?([^‘’“”„«»"]{3,50}?) ?[’”“»"\']'
_DEFINES = re.compile(rf"^(?:\S{{1,6}} ){{0,3}}{_TERM}|\((?:\w+ ){{0,4}}{_TERM}\)")


def definitions_for(source: IndexedSource, passage: int) -> list[int]:
    text = source.passages[passage].reading.casefold()
    return [number for term, number in _defined(source).items() if term in text]


@kept_with_source
def _defined(source: IndexedSource) -> dict[str, int]:
    """A term is defined where it stands in quotation marks, at a passage's start or in brackets."""
    found: dict[str, int] = {}
    for number, passage in enumerate(source.passages):
        for match in _DEFINES.finditer(passage.text):
            found.setdefault((match[1] or match[2]).casefold(), number)
    return found
