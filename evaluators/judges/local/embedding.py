"""Embeds a text of any length as one vector. The model itself reads only about a paragraph."""

from collections.abc import Sequence

import numpy as np

from evaluators.document import Block
from evaluators.judges.local.models import Reader
from evaluators.search.passages import passages
from evaluators.search.retrieval import Floats


def embed_whole(texts: Sequence[str], reader: Reader) -> list[Floats]:
    """Return a unit vector per text: the mean of its passages' vectors, weighted by their length."""
    groups = [[passage.text for passage in passages([Block(id="", text=text)])] or [text] for text in texts]
    vectors = iter(reader.embed([piece for group in groups for piece in group]))
    sums = [np.sum([next(vectors) * (len(piece) + 1) for piece in group], axis=0) for group in groups]
    return [total / np.linalg.norm(total) for total in sums]
