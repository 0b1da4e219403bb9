"""What can be counted about a statement and its source. The fitted weights say what each count is worth."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import log, log1p

from rapidfuzz.distance import LCSseq

from evaluators.compare.conflicts import Conflict
from evaluators.compare.statement import Statement
from evaluators.languages import words_of
from evaluators.text.terms import terms
from evaluators.text.words import words

_NAME = re.compile(r"(?<=[\w,] )[A-ZÀ-Ý][^\W\d_]{2,}")


def signals(statement: Statement, found: Sequence[Conflict]) -> dict[str, float]:
    wording, language = statement.wording, statement.language
    near = wording.cover(max(3, len(wording.terms) // 4))
    anywhere = wording.found.max(axis=1, initial=0)
    absent = {term for term, held in zip(wording.terms, anywhere, strict=True) if not held}
    ours = [term for term in terms(statement.text, language) if term in wording.terms]
    theirs = [terms(statement.reading(number), language) for number in near]
    pairs = set(pairwise(ours))
    kept = pairs & {pair for passage in theirs for pair in pairwise(passage)}
    unmatched = {term for term, held in zip(wording.terms, wording.held(near), strict=True) if not held}
    written = words(statement.text)
    named = not words_of(language).vocabulary.capitalises_nouns
    names = terms(" ".join(_NAME.findall(statement.text)), language) if named else []
    kinds = {conflict.difference.kind for conflict in found}
    shared = [term for term in ours if theirs and term in theirs[0]]
    return {
        "in_best_passage": statement.share(*near[:1]),
        "in_near_passages": statement.share(*near),
        "in_source": float(wording.weights @ anywhere),
        "words_absent": log1p(len(absent)),
        "longest_gap": log1p(
            max((len(list(run)) for gap, run in groupby(ours, unmatched.__contains__) if gap), default=0)
        ),
        "new_words": sum(word not in statement.source.words for word in written) / len(written),
        "all_in_one_passage": float(bool(near) and wording.held(near[:1]).min() > 0),
        "pairs_kept": len(kept) / len(pairs) if pairs else statement.share(*near[:1]),
        "out_of_order": 1 - LCSseq.similarity(shared, theirs[0]) / len(shared) if shared else 0.0,
        "names_absent": min(2, len(absent.intersection(names))),
        "figure": float("figure" in kinds),
        "negation": float("negation" in kinds),
        "other_difference": float(bool(kinds - {"figure", "negation"})),
        "length": log1p(len(wording.terms)),
    }


def breadth(statement: Statement) -> float:
    """Return 0 for a source of one short sentence, rising to 1 for a document of some pages."""
    return min(1.0, max(0.0, log((statement.source.size + 1) / 50) / log(200)))
