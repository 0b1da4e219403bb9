"""The model of a summary and its source, into which every input format is read."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from evaluators.document import Block, Document
from evaluators.files.provisions import place_name
from evaluators.text.words import shortened

NodeType = Literal["document", "section", "paragraph", "table", "image", "list", "code", "metadata"]
EdgeType = Literal["contains", "references", "follows", "similar", "other"]
Range = tuple[int, int]


@dataclass(eq=False)
class Node:
    id: str
    type: NodeType
    blocks: list[Block]
    title: str = ""
    """A heading or a caption."""
    number: str | None = None
    """The number that the document gives this table, figure or section."""

    @property
    def text(self) -> str:
        return " ".join(block.text for block in self.blocks if block.text)

    @property
    def pages(self) -> list[int]:
        return sorted({block.page for block in self.blocks if block.page is not None})

    @property
    def provision(self) -> str:
        """The document's own number for it, if any. It is no part of `name`, on which fingerprints rest."""
        return place_name(self.blocks[0].place) if self.blocks and not self.title else ""

    @property
    def name(self) -> str:
        """Return a name for messages: its title, its number as a table or figure, or its first words."""
        if not self.title and self.type in ("table", "image"):
            return f"{'Table' if self.type == 'table' else 'Figure'} {self.number or self.id}"
        return shortened(self.title or self.text, 70) or f"Node {self.id}"


@dataclass(frozen=True, order=True)
class Edge:
    source: str
    target: str
    type: EdgeType
    id: str = field(default="", compare=False)


@dataclass(eq=False)
class Graph:
    nodes: dict[str, Node]
    edges: list[Edge]
    built: bool
    """True if it was built here from the document, so that the summarizer never saw its ids or edges."""

    def under(self, node: Node) -> list[Node]:
        """Return the node and, for a section, all that it contains."""
        found, waiting = {}, [node]
        while waiting:
            if (current := waiting.pop()).id not in found:
                found[current.id] = current
                waiting += self.children[current.id][::-1] if node.type == "section" else []
        return list(found.values())

    def holding(self, block_ids: Iterable[str]) -> list[Node]:
        return list(dict.fromkeys(self._by_block[id] for id in block_ids if id in self._by_block))

    @cached_property
    def children(self) -> dict[str, list[Node]]:
        """Map each node to its children. A heading without `contains` edges gets all up to the next."""
        found: dict[str, list[Node]] = defaultdict(list)
        order = {id: index for index, id in enumerate(self.nodes)}
        contains = [edge for edge in self.edges if edge.type == "contains"]
        for edge in sorted(contains, key=lambda edge: order[edge.target]):
            found[edge.source].append(self.nodes[edge.target])
        parents, heading = set(found), None
        placed = {edge.target for edge in contains if self.nodes[edge.source].type == "section"}
        for node in self.nodes.values():
            if node.type == "section":
                heading = None if node.id in parents else node
            elif heading and node.id not in placed and node.type not in ("document", "metadata"):
                found[heading.id].append(node)
        return found

    @cached_property
    def _by_block(self) -> dict[str, Node]:
        return {block.id: node for node in self.nodes.values() for block in node.blocks}


@dataclass(frozen=True)
class Grounding:
    """The sources that the summarizer lists for one statement."""

    statement: str | None
    index: int | None
    nodes: list[str]
    pages: list[int]
    confidence: float | None


@dataclass
class Summary:
    id: str
    text: str
    language: str
    source_language: str
    task: str
    reference: str
    graph: Graph
    documents: list[Document]
    passages: list[Block]
    """The blocks that count as the source."""
    source_hash: str
    source_name: str
    """Tells a reader what `source_hash` is the hash of."""
    grounding: list[Grounding]
    traversed: int | list[Any] | None

    @cached_property
    def blocks(self) -> dict[str, Block]:
        return {block.id: block for document in self.documents for block in document.blocks}


@dataclass(frozen=True)
class Metric:
    """A metric's value with its proof. No value means that it doesn't apply, or that the judge `failed`."""

    value: float | None
    count: int | None = None
    total: int | None = None
    note: str = ""
    proof: dict[str, Any] = field(default_factory=dict)
    failed: bool = False

    @classmethod
    def share(cls, count: int, total: int, note: str = "", **proof: Any) -> "Metric":
        count = min(count, total)
        return cls(count / total, count, total, note, proof) if total else cls(None, note=note, proof=proof)

    @classmethod
    def unanswered(cls, **proof: Any) -> "Metric":
        return cls(None, note="The judge gave no answer.", proof=proof, failed=True)


def on_pages(pages: Iterable[int]) -> str:
    listed = sorted(set(pages))
    return f"{'page' if len(listed) == 1 else 'pages'} {', '.join(map(str, listed))}" if listed else ""
