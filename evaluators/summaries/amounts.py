"""Matches amounts with their scale. A table says "EUR million" once, and a summary with each figure."""

import re
from collections.abc import Iterable
from itertools import groupby

from evaluators.document import Block
from evaluators.languages import LANGUAGES, either
from evaluators.summaries.model import Graph
from evaluators.text.measures import Measure, measures
from evaluators.text.quantities import quantities

_SYMBOLS = {3: r"['’]000s?|[€$£]\s?000s?|k€|keur", 6: r"(?:[€$£]|eur|usd|gbp)\s?m|m€|meur", 9: ""}
_SCALES = {
    name: either(
        _SYMBOLS[power], *(language.figures.scales.get(power, "") for language in LANGUAGES.values())
    )
    for name, power in (("thousand", 3), ("million", 6), ("billion", 9))
}
_SCALE = re.compile("|".join(rf"(?P<{name}>(?<!\w){said}(?!\w))" for name, said in _SCALES.items()), re.I)
_BARE = re.compile(r"(?!(?:19|20)\d\d$)[-−€$£ ]*\d[\d.,\s]*")
_NOT_MONEY = re.compile(r"%|\bper\b|\bnumber\b", re.IGNORECASE)


def with_scales(graph: Graph) -> dict[str, Block]:
    """Return the cells that hold a bare number, by id, with their row's, column's or caption's scale."""
    scaled = {}
    for table in (node for node in graph.nodes.values() if node.type == "table"):
        rows = [list(row) for cell, row in groupby(table.blocks, key=lambda block: block.cell) if cell]
        for row in rows[1:]:
            for column, cell in enumerate(row[1:], 1):
                heads = [row[0].text, *(head.text for head in rows[0][column : column + 1])]
                named = [*heads, rows[0][0].text, table.title]
                scale = next(filter(None, map(_SCALE.search, (t for t in named if not _is_amount(t)))), None)
                if scale and _BARE.fullmatch(cell.text) and not any(map(_NOT_MONEY.search, heads)):
                    scaled[cell.id] = cell.model_copy(update={"text": f"{cell.text} {scale.lastgroup}"})
    return scaled


def _is_amount(text: str) -> bool:
    return bool(re.fullmatch(r"\D{0,4}\d[\d.,]* \w+", text))


def values_in(texts: Iterable[str], language: str) -> set[object]:
    """Return the texts' numbers and dates. "48.2 million" gives both 48.2 and 48,200,000."""
    found: set[object] = set()
    for text in texts:
        found |= {quantity.value for quantity in quantities(text, language)}
        found |= {measure.value for measure in measures(text, language)} if _SCALE.search(text) else set()
    return found


def is_among(measure: Measure, text: str, language: str, values: set[object]) -> bool:
    """Tell whether a figure of `text` is among `values`, with or without its scale."""
    written = quantities(text[measure.start : measure.end], language)[:1]
    return measure.value in values or any(quantity.value in values for quantity in written)
