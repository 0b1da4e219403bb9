"""A web page as a document, with its captions, its footnotes and the lists that it sets as tables."""

from evaluators.document import Block
from evaluators.files.documents.html import parse, tree_blocks
from evaluators.files.documents.notes import mark_notes, with_notes, with_typed_notes
from evaluators.files.documents.points import mark_points


def page_blocks(html: str) -> list[Block]:
    tree = parse(html)
    tree.strip_tags(["nav"], recursive=True)
    for node in tree.css("[data-id]"):
        del node.attrs["data-id"]
    for node in tree.css("br"):
        node.insert_before(" ")
    for node in tree.css("figcaption"):
        node.attrs["data-as"] = "caption"
    for node in tree.css("p > img[alt]:only-child"):
        if node.parent and node.attrs["alt"] and not node.parent.text(strip=True):
            node.parent.attrs["data-as"] = "caption"
            node.insert_before(node.attrs["alt"] or "")
    mark_notes(tree)
    mark_points(tree)
    return with_typed_notes([_with_struck_marker(with_notes(block)) for block in tree_blocks(tree)])


def _with_struck_marker(block: Block) -> Block:
    """Strike the number of an entry whose words are all struck, so that nothing can cite it."""
    if block.text or not block.marker or not block.asides or block.asides[0][0] != "struck":
        return block
    first = ("struck", 0, f"{block.marker} {block.asides[0][2]}")
    return block.model_copy(update={"marker": "", "asides": (first, *block.asides[1:])})
