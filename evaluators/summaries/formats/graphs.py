"""A pipeline's graph, as lists or as a map, read into the one model."""

import re
from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BaseModel, BeforeValidator, Field

from evaluators.document import Block
from evaluators.errors import InputError, validated
from evaluators.summaries.formats.outline import number_in
from evaluators.summaries.model import Edge, EdgeType, Graph, Node, NodeType
from evaluators.text.folding import fold

MAX_NODES = 50_000

_NODE_TYPES: dict[str, NodeType] = {
    "document": "document",
    "section": "section",
    "heading": "section",
    "table": "table",
    "image": "image",
    "figure": "image",
    "list": "list",
    "code": "code",
    "metadata": "metadata",
    "header": "metadata",
    "footer": "metadata",
}
EDGE_TYPES: dict[str, EdgeType] = {
    "contains": "contains",
    "hierarchical": "contains",
    "references": "references",
    "reference": "references",
    "follows": "follows",
    "sequential": "follows",
    "similar": "similar",
    "semantic": "similar",
}
_RULE = re.compile(r"[\s|:+-]*-{2}[\s|:+-]*")

Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]


def _at(*paths: str) -> AliasChoices:
    return AliasChoices(*(AliasPath(*path.split(".")) for path in paths))


class _Edge(BaseModel, coerce_numbers_to_str=True):
    id: Text = ""
    source: str | None = Field(None, validation_alias=_at("source", "sourceNodeId"))
    target: str = Field(validation_alias=_at("target", "targetNodeId"))
    type: Text = ""


class _Node(BaseModel, coerce_numbers_to_str=True):
    id: str
    type: Text = ""
    label: Text = ""
    content: Text | list[list[Text]] = ""
    page: int | None = Field(None, validation_alias=_at("position.page", "metadata.page", "page"))
    is_heading: bool | None = Field(None, validation_alias=_at("metadata.isHeading"))
    caption: Text = Field("", validation_alias=_at("metadata.tableCaption", "metadata.imageCaption"))
    number: Text = Field(
        "",
        validation_alias=_at(
            *(f"metadata.properties.{kind}Number" for kind in ("table", "image", "figure")),
            "metadata.tableNumber",
        ),
    )
    edges: list[_Edge] | None = None


def read_graph(data: Any) -> Graph:
    if isinstance(data, dict) and isinstance(data.get("graph_data"), dict):
        data = data["graph_data"]
    given = data.get("nodes") if isinstance(data, dict) else None
    if not isinstance(given, list | dict):
        raise InputError("graph.nodes: should be a list of nodes, or a map from id to node")
    if len(given) > MAX_NODES:
        raise InputError(f"graph.nodes: there are more than the limit of {MAX_NODES:,}")
    if isinstance(given, dict):
        read = [
            validated(_Node, node | {"id": id} if isinstance(node, dict) else node, f"graph.nodes.{id}")
            for id, node in given.items()
        ]
    else:
        read = [validated(_Node, node, f"graph.nodes[{index}]") for index, node in enumerate(given)]
    nodes: dict[str, Node] = {}
    for index, node in enumerate(read):
        if node.id in nodes:
            raise InputError(f"graph.nodes[{index}].id: two nodes have the id {node.id!r}")
        nodes[node.id] = _node(node, index)
    listed = data.get("edges") or []
    if not isinstance(listed, list):
        raise InputError("graph.edges: should be a list")
    loose = [validated(_Edge, edge, f"graph.edges[{index}]") for index, edge in enumerate(listed)]
    ends = [(e.source or "", e) for e in loose] + [(n.id, e) for n in read for e in n.edges or []]
    edges = {Edge(start, e.target, EDGE_TYPES.get(e.type.lower(), "other"), e.id) for start, e in ends}
    return Graph(nodes, sorted(e for e in edges if e.source in nodes and e.target in nodes), built=False)


def _node(given: _Node, index: int) -> Node:
    type = "section" if given.is_heading else _NODE_TYPES.get(given.type.strip().lower(), "paragraph")
    rows = given.content if isinstance(given.content, list) else _rows(given.content, type)
    content = given.content.strip() if isinstance(given.content, str) else ""
    title = (given.caption or given.label).strip() if type in ("section", "table", "image") else ""
    if type == "section" and len(content) < 200 and (not title or fold(title) in fold(content)):
        title, content = content, ""
    parts: list[dict[str, Any]] = []
    if title and fold(title) != fold(content):
        parts.append({"text": title, "kind": "h2" if type == "section" else "caption"})
    for number, row in enumerate(rows):
        cell = {"kind": "td" if number else "th", "cell": (-index - 1, number)}
        parts += [{"text": text.strip(), **(cell if len(row) > 1 else {"kind": "caption"})} for text in row]
    if content and not rows:
        parts.append({"text": content, "kind": {"code": "pre", "image": "caption"}.get(type, "p")})
    blocks = [
        Block(id=f"node-{given.id}" + (f"/{n}" if n else ""), label=given.id, page=given.page, **part)
        for n, part in enumerate(parts)
    ]
    return Node(given.id, type, blocks, title, given.number or number_in(title or content, type))


def _rows(content: str, type: NodeType) -> list[list[str]]:
    """A table in Markdown or with tabs. Any other stays text."""
    separator = next((sign for sign in "|\t" if sign in content), None)
    if type != "table" or separator is None:
        return []
    lines = [line.strip(" \r") for line in content.split("\n") if line.strip() and not _RULE.fullmatch(line)]
    return [line.removeprefix("|").removesuffix("|").split(separator) for line in lines]


def anchor(graph: Graph, source: list[Block]) -> None:
    """A node that repeats blocks of the source becomes those blocks, and tells them its page."""
    starts: dict[str, list[int]] = {}
    texts = [fold(block.text) for block in source]
    for index, text in enumerate(texts):
        starts.setdefault(text, []).append(index)
    for node in graph.nodes.values():
        wanted = [fold(block.text) for block in node.blocks]
        free = starts.get(wanted[0], []) if wanted else []
        start = next((index for index in free if texts[index : index + len(wanted)] == wanted), None)
        if start is not None:
            free.remove(start)
            page, node.blocks = node.blocks[0].page, source[start : start + len(wanted)]
            for block in node.blocks:
                block.page = block.page if page is None else page
