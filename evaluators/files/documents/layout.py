"""Layout that authors type instead of marking up: "(a)", "Article 5", "Figure 2: ..."."""

import re

from evaluators.document import Block
from evaluators.files.provisions.patterns import any_of

MARKER = re.compile(
    r"(?:\((?:\d{1,3}|[a-zA-Z]|[ivx]{1,5})\)|(?:\d{1,3}|[a-z])[.)°]|\d{1,2}(?:\.\d{1,2})+\.|[•▪◦*–—-])(?=\s|$)"
)
HEADING = re.compile(
    rf"(?:(?P<major>{any_of('major_heading')})|{any_of('minor_heading')}|§)"
    r" ?[\dIVX][\w.]*(?:\s+(?:[-–—:]\s+)?[A-ZÀ-Ý][^.;:]{0,80}(?<!,))?"
)
_CAPTION = re.compile(rf"{any_of('caption')}\s+\d+\s?[.:–—-]\s")


def with_typed_layout(blocks: list[Block]) -> list[Block]:
    laid_out: list[Block] = []
    levels: list[str] = []
    for block in blocks:
        if block.kind == "p" and (heading := HEADING.fullmatch(" ".join(block.text.split()))):
            block = block.model_copy(update={"kind": "h2" if heading["major"] else "h3"})
        elif block.kind == "p" and _CAPTION.match(block.text):
            block = block.model_copy(update={"kind": "caption"})
        elif block.kind == "li" and block.marker:
            levels[:] = [f"marked up, level {level}" for level in range(block.depth)]
        elif block.kind in ("p", "li") and (marker := MARKER.match(block.text)) and block.text != marker[0]:
            block = _entry(block, marker[0], _depth(marker[0], levels, laid_out))
        if block.kind.startswith("h"):
            levels.clear()
        laid_out.append(block)
    return laid_out


def _entry(block: Block, marker: str, depth: int) -> Block:
    text = block.text[len(marker) :].lstrip()
    cut = len(block.text) - len(text)
    return block.model_copy(
        update={
            "kind": "li",
            "text": text,
            "marker": marker if any(sign.isalnum() for sign in marker) else "•",
            "depth": depth,
            "styles": tuple(
                (s, max(start - cut, 0), end - cut) for s, start, end in block.styles if end > cut
            ),
            "asides": tuple((kind, max(at - cut, 0), words) for kind, at, words in block.asides),
            "page": block.page_at(cut),
            "page_breaks": tuple((at - cut, page) for at, page in block.page_breaks if at > cut),
        }
    )


def _depth(marker: str, levels: list[str], before: list[Block]) -> int:
    """A new way of numbering opens a level; one seen before returns to its own."""
    letters = marker.strip("().")
    follows_letter = len(letters) == 1 and any(
        block.marker.strip("().") == chr(ord(letters) - 1) for block in before[-1:]
    )
    if re.fullmatch("[ivx]+", letters) and not follows_letter:
        style = "roman"
    else:
        style = re.sub("[A-Z]", "A", re.sub("[a-z]", "a", re.sub(r"\d+", "1", marker)))
    if style in levels:
        del levels[levels.index(style) :]
    levels.append(style)
    return len(levels)
