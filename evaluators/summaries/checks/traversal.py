"""Measures graph utilization: how much of its graph the summarizer walked."""

import re
from collections import Counter
from typing import Any

from evaluators.summaries.formats.graphs import EDGE_TYPES
from evaluators.summaries.model import Edge, Metric, Summary

_UNDERUSE = 0.2
_TOO_DETAILED = 0.8


def utilization(summary: Summary) -> Metric:
    edges, traversed = summary.graph.edges, summary.traversed
    if traversed is None:
        return Metric(None, note="The summary came without traversal data.")
    if summary.graph.built or not edges:
        return Metric(None, note="The edges that were traversed didn't come with the summary.")
    walked: set[Edge] = set()
    unknown = 0
    if isinstance(traversed, list):
        known: dict[object, Edge] = {}
        for edge in reversed(edges):
            known |= {(edge.target, edge.source, None): edge, (edge.target, edge.source, edge.type): edge}
        for edge in reversed(edges):
            known |= {(edge.source, edge.target, None): edge, (edge.source, edge.target, edge.type): edge}
            known |= {edge.id: edge} if edge.id else {}
        keys = {_key(entry) for entry in traversed}
        walked, unknown = {known[key] for key in keys if key in known}, len(keys - known.keys())
    count = len(walked) if isinstance(traversed, list) else max(traversed, 0)
    types = {
        type: {
            "traversed": sum(edge.type == type for edge in walked) if isinstance(traversed, list) else None,
            "total": total,
        }
        for type, total in sorted(Counter(edge.type for edge in edges).items())
    }
    share = count / len(edges)
    note = "The graph was underused." if share < _UNDERUSE else ""
    note = "So much of the graph suggests too much detail." if share > _TOO_DETAILED else note
    return Metric.share(count, len(edges), note, edgeTypes=types, unknownEdges=unknown)


def _key(entry: Any) -> object:
    """Return the lookup key of an edge that is given by its id, as "a->b", as a pair or as an object."""
    if isinstance(entry, str):
        entry = re.split(r"\s*(?:->|→)\s*", entry) if re.search("->|→", entry) else entry
    if isinstance(entry, list) and len(entry) == 2:
        return str(entry[0]), str(entry[1]), None
    if not isinstance(entry, dict):
        return str(entry)
    source = next((entry[key] for key in ("source", "sourceNodeId", "from") if key in entry), None)
    target = next((entry[key] for key in ("target", "targetNodeId", "to") if key in entry), None)
    if source is None or target is None:
        return str(entry.get("id"))
    return str(source), str(target), EDGE_TYPES.get(str(entry.get("type")).lower())
