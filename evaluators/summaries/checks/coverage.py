"""Measures coverage: the share of important nodes that the summary's backed sentences draw on."""

from collections import Counter
from functools import lru_cache
from typing import Any

from evaluators.summaries.model import Graph, Metric, Node
from evaluators.summaries.salience import Salience
from evaluators.summaries.settings import Settings
from evaluators.summaries.source import Source

_BY_TYPE = {"section": "sections", "table": "tables", "image": "images"}
_FEW_SECTIONS = 3
_OTHERS_LISTED = 10


@lru_cache(maxsize=8)
def _important_nodes(graph: Graph, salience: Salience, well_connected: int) -> dict[Node, str]:
    """Map each important node to the first category that applies to it."""
    degrees = Counter(end for e in graph.edges if e.type != "follows" for end in (e.source, e.target))
    found = {}
    for node in graph.nodes.values():
        if node.type in ("document", "metadata") or (graph.built and _is_bare_heading(node, graph)):
            continue
        if node.type in _BY_TYPE:
            found[node] = _BY_TYPE[node.type]
        elif degrees[node.id] >= well_connected:
            found[node] = "connected"
        elif salience.keyword.search(node.text):
            found[node] = "keyword"
    if graph.built and list(found.values()).count("sections") < _FEW_SECTIONS:
        # Without headings to go by, a document's parts are its paragraphs.
        prose = [node for node in graph.nodes.values() if node.type in ("paragraph", "list")]
        found = (
            dict.fromkeys((node for node in prose if _weight(node, graph, salience)), "paragraphs") | found
        )
    return found


def _is_bare_heading(node: Node, graph: Graph) -> bool:
    return node.type == "section" and all(child.type == "section" for child in graph.children[node.id])


def _contents(node: Node, graph: Graph) -> list[Node]:
    """Return a node and its contents. A built graph omits subsections, or any sentence would use a title."""
    if graph.built:
        return [node, *(child for child in graph.children[node.id] if child.type != "section")]
    return graph.under(node)


def _weight(node: Node, graph: Graph, salience: Salience) -> float:
    return salience.of_blocks(block.id for inner in _contents(node, graph) for block in inner.blocks)


@lru_cache(maxsize=8)
def _by_weight(graph: Graph, salience: Salience, well_connected: int) -> list[Node]:
    important = _important_nodes(graph, salience, well_connected)
    return sorted(important, key=lambda node: -_weight(node, graph, salience))


def coverage(drawn_on: set[Node], source: Source, settings: Settings, expected: int) -> Metric:
    graph = source.summary.graph
    shared = graph, source.salience, settings.well_connected
    important = _important_nodes(*shared)
    used = {node for node in important if drawn_on.intersection(_contents(node, graph))}
    categories = {
        name: {"used": sum(important[node] == name for node in used), "total": total}
        for name, total in Counter(important.values()).items()
    }
    missed = [node for node in important if node not in used]
    unused = [node for node in _by_weight(*shared) if node not in used] if graph.built else []
    note = "" if important else "The source has no important nodes to cover."
    expected = min(expected, len(important)) if graph.built else len(important)
    if graph.built and important:
        missed = unused[: max(0, expected - len(used))]
        note = (
            f"The graph was built here and its {len(important)} important parts ranked. "
            f"A summary this long should draw on {expected}."
        )
    rows = [_row(node, important[node]) for node in missed]
    others = [_row(node, important[node]) for node in unused[len(missed) :][:_OTHERS_LISTED]]
    return Metric.share(len(used), expected, note, categories=categories, missed=rows, others=others)


def _row(node: Node, category: str) -> dict[str, Any]:
    block = node.blocks[0].id if node.blocks else None
    return {"node": node.id, "name": node.name, "category": category, "pages": node.pages, "block": block}
