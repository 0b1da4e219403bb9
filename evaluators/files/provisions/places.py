"""A document's own numbering, worked out from its blocks."""

from collections.abc import Sequence

from evaluators.document import Block, Place, Role
from evaluators.files.provisions.contents import in_contents
from evaluators.files.provisions.judgments import is_judgment, judgment_places
from evaluators.files.provisions.lines import read_lines
from evaluators.files.provisions.names import margin_number
from evaluators.files.provisions.outline import outline_places
from evaluators.files.provisions.quotations import mark_quotations


def with_provisions(blocks: Sequence[Block]) -> list[Block]:
    """Return the blocks with `place`, `role` and the document's own numbers as their `label`.

    Blocks that have their places already, and those of a text without numbering, come back as they are.
    """
    if any(block.place or block.role for block in blocks):
        return list(blocks)
    lines = read_lines(list(blocks))
    mark_quotations(lines)
    contents = in_contents(lines)
    roles: list[Role | None] = [None] * len(blocks)
    if is_judgment(lines):
        places, roles = judgment_places(lines, contents)
    else:
        places = outline_places(lines, contents)
    labels = _labels(places)
    if not any(labels):
        labels = [block.label for block in blocks]
    return [
        block.model_copy(update={"place": place, "role": role, "label": label})
        for block, place, role, label in zip(blocks, places, roles, labels, strict=True)
    ]


def _labels(places: list[Place]) -> list[str]:
    labels = []
    before: Place = ()
    for place in places:
        labels.append("" if before[: len(place)] == place else margin_number(place))
        before = place or before
    return labels
