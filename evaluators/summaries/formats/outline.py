"""The graph of a document that came without one: sections, paragraphs, lists, tables and figures."""

import re
from itertools import groupby, pairwise

from evaluators.document import Block
from evaluators.languages import part_names
from evaluators.summaries.model import Edge, Graph, Node, NodeType

NUMBER = r"(?:[A-Z]\.?)?\d{1,4}(?:\.\d{1,3})*[a-z]?(?!\w)|(?-i:[IVX]{1,5})\b"
NAMES: dict[NodeType, str] = {
    "table": part_names("table"),
    "image": part_names("image"),
    "section": part_names("section", "article", "chapter"),
}
MENTIONS = {
    type: re.compile(rf"\b(?P<word>{names})\s*(?P<number>{NUMBER})", re.I) for type, names in NAMES.items()
}
_NUMBERED_HEADING = re.compile(r"(?P<number>\d{1,3}(?:\.\d{1,3})*|[IVX]{1,5}(?=\.))[.)]?\s")


def number_in(title: str, type: NodeType) -> str | None:
    """The 2 of "Table 2: Revenue", or of the heading "2. Results"."""
    match = MENTIONS[type].match(title) if type in MENTIONS else None
    match = match or (_NUMBERED_HEADING.match(title) if type == "section" else None)
    return match["number"] if match else None


def build_graph(blocks: list[Block]) -> Graph:
    nodes = _with_captions([_node(list(run)) for _, run in groupby(blocks, key=_together)])
    edges = {Edge(one.id, other.id, "follows") for one, other in pairwise(nodes)}
    open_sections: list[Node] = []
    for node in nodes:
        while node.type == "section" and open_sections and _level(open_sections[-1]) >= _level(node):
            open_sections.pop()
        if open_sections:
            edges.add(Edge(open_sections[-1].id, node.id, "contains"))
        if node.type == "section":
            open_sections.append(node)
    return Graph({node.id: node for node in nodes}, sorted(edges | _references(nodes)), built=True)


def _together(block: Block) -> object:
    return block.cell[0] if block.cell else block.id


def _level(section: Node) -> str:
    return section.blocks[0].kind


def _node(blocks: list[Block]) -> Node:
    first = blocks[0]
    if first.cell:
        return Node(first.id, "table", blocks)
    type: NodeType = "list" if first.kind == "li" else "code" if first.kind == "pre" else "paragraph"
    if re.fullmatch("h[1-6]", first.kind):
        type = "section"
    elif first.kind == "caption":
        type = "table" if number_in(first.text, "table") else "image"
    else:
        return Node(first.id, type, blocks)
    return Node(first.id, type, blocks, first.text, number_in(f"{first.marker} {first.text}".strip(), type))


def _with_captions(nodes: list[Node]) -> list[Node]:
    """A table takes the caption above it, or else the one below. A heading takes its subtitle."""
    joined: list[Node] = []
    for node in nodes:
        last = joined[-1] if joined else None
        if last and (
            (_is_caption(last, above=True) and _is_bare(node)) or (_is_bare(last) and _is_caption(node))
        ):
            last.type, last.title, last.number = "table", last.title or node.title, last.number or node.number
            last.blocks += node.blocks
        elif last and _is_subtitle(node, last):
            last.title += f" {node.text}"
            last.blocks += node.blocks
        else:
            joined.append(node)
    return joined


def _is_caption(node: Node, above: bool = False) -> bool:
    unnamed = above and node.type == "image" and not node.number
    return len(node.blocks) == 1 and node.blocks[0].kind == "caption" and (node.type == "table" or unnamed)


def _is_bare(node: Node) -> bool:
    return node.type == "table" and not node.title


def _is_subtitle(node: Node, heading: Node) -> bool:
    """Legislation puts "Article 5" on one line and its name on the next."""
    bare = heading.type == "section" and MENTIONS["section"].fullmatch(heading.title)
    named = node.type in ("section", "paragraph") and not node.number and len(node.text) < 140
    return bool(bare and named and not node.text.endswith((".", ":", ";")))


def _references(nodes: list[Node]) -> set[Edge]:
    def key(type: NodeType, match: re.Match[str]) -> tuple[str, str]:
        return match["word"].lower() if type == "section" else type, match["number"]

    targets = {
        key(node.type, match): node.id
        for node in nodes
        if node.type in MENTIONS and (match := MENTIONS[node.type].match(node.title))
    }
    return {
        Edge(node.id, target, "references")
        for node in (nodes if targets else [])
        for type, pattern in MENTIONS.items()
        for match in pattern.finditer(node.text)
        if (target := targets.get(key(type, match), node.id)) != node.id
    }
