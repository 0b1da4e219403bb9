"""What can be counted about a statement and its source. The fitted weights say what each count is worth."""

import re
from collections.abc import Sequence
from math import log, log1p

from evaluators.compare.conflicts import Conflict
from evaluators.compare.statement import Statement
from evaluators.languages import words_of
from evaluators.text.terms import terms

_NAME = re.compile(r"(?<=[\w,] )[A-ZÀ-Ý][^\W\d_]{2,}")


def signals(statement: Statement, found: Sequence[Conflict]) -> dict[str, float]:
    wording, language = statement.wording, statement.language
    near = wording.cover(max(3, len(wording.terms) // 4))
    anywhere = wording.found.max(axis=1, initial=0)
    absent = {term for term, held in zip(wording.terms, anywhere, strict=True) if not held}
    named = not words_of(language).vocabulary.capitalises_nouns
    names = terms(" ".join(_NAME.findall(statement.text)), language) if named else []
    kinds = {conflict.difference.kind for conflict in found}
    return {
        "in_best_passage": statement.share(*near[:1]),
        "in_source": float(wording.weights @ anywhere),
        "names_absent": min(2, len(absent.intersection(names))),
        "figure": float("figure" in kinds),
        "other_difference": float(bool(kinds - {"figure"})),
        "length": log1p(len(wording.terms)),
    }


def breadth(statement: Statement) -> float:
    """Return 0 for a source of one short sentence, rising to 1 for a document of some pages."""
    size = max(statement.source.size, statement.document_size)
    return min(1.0, max(0.0, log((size + 1) / 50) / log(200)))
