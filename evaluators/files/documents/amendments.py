"""The arrows with which EUR-Lex's consolidated texts say which act a passage comes from."""

import re

from evaluators.document import Block
from evaluators.files.documents.cuts import cut

AMENDMENT_MARKER = re.compile(r"[►▼]\s?(?:B|[ACM]\d{1,3})\b(?:\s*—{3,})?|◄")
"""For the basic act, an accession treaty, a corrigendum or a modifying act. Dashes stand for a deletion."""


def without_amendment_markers(block: Block) -> Block:
    return cut(block, (marker.span() for marker in AMENDMENT_MARKER.finditer(block.text)))
