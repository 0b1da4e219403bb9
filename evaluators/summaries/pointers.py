"""Where a sentence says that it comes from: "(Source: Table 1, Page 2)", "[Node: 12]", "[p. 4]"."""

import re
from dataclasses import dataclass
from typing import Literal

from evaluators.languages import in_any, part_names
from evaluators.summaries.formats.outline import MENTIONS, NAMES, NUMBER
from evaluators.summaries.model import Graph, Node, NodeType, Range

Target = NodeType | Literal["node", "page"]

_AND = in_any(lambda language: language.grammar.conjunction)
_PAGES = rf"\b{part_names('page')}\s*(?P<pages>\d{{1,4}}(?:\s*(?:[-–,&]|{_AND})\s*\d{{1,4}}\b)*)"
_NODES = r"\b(?:text\s+)?nodes?(?:\s*:\s*|\s+)(?P<nodes>[\w.:#/-]+(?:\s*,\s*(?!pp?\.?\s?\d)[\w.:#/-]*\d\b)*)"
_NAMED = "|".join(rf"\b(?:{names})s?\s*(?P<{type}>{NUMBER})" for type, names in NAMES.items())
_PART = re.compile(f"{_PAGES}|{_NODES}|{_NAMED}", re.IGNORECASE)
_BRACKETS = re.compile(r"\([^()\n]{2,200}\)|\[[^\[\]\n]{2,200}\]")
_SOURCE = in_any(lambda language: language.documents.source)
_OPENING = re.compile(rf"(?:(?P<source>{_SOURCE}\s*:)|{in_any(lambda each: each.documents.see)}\s)?\s*", re.I)
_BETWEEN = re.compile(rf"(?:[\s,;&.]|\b(?:{_AND}|also|on)\b)*")


@dataclass
class Pointer:
    type: Target
    key: str
    """A number or an id. Empty for a page alone."""
    words: str
    span: Range
    pages: list[int]
    is_source: bool
    """Given as the sentence's source, and not merely mentioned."""


def find_pointers(text: str) -> tuple[list[Pointer], list[Range]]:
    """The pointers, and the brackets that hold nothing else and so are no part of any claim."""
    pointers, brackets = [], []
    for match in _BRACKETS.finditer(text):
        opening = _OPENING.match(text, match.start() + 1)
        assert opening  # Every part of the pattern is optional.
        parts = list(_PART.finditer(text, opening.end(), match.end() - 1))
        only = _BETWEEN.fullmatch(_PART.sub("", text[opening.end() : match.end() - 1]))
        # "(Article 5)" is as likely another law's as the document's own.
        provision = all(part["section"] for part in parts) and not opening["source"]
        if parts and (only or opening["source"]) and not provision:
            pointers += _read(parts, bool(opening["source"]))
            brackets.append(match.span())
    inside = {offset for start, end in brackets for offset in range(start, end)}
    for type in ("table", "image"):
        pointers += [
            Pointer(type, match["number"], match[0], match.span(), [], False)
            for match in MENTIONS[type].finditer(text)
            if match.start() not in inside and not _is_an_amount(match)
        ]
    return sorted(pointers, key=lambda pointer: pointer.span), brackets


def _is_an_amount(match: re.Match[str]) -> bool:
    """As in "a figure 20% higher" or "the table 2024 figures"."""
    return (len(match["number"]) == 4 and match["number"].isdecimal()) or bool(
        re.match(r"\s?%|,\d{3}", match.string[match.end() :])
    )


def _read(parts: list[re.Match[str]], is_source: bool) -> list[Pointer]:
    found: list[Pointer] = []
    for part in parts:
        if part["pages"]:
            if not found or found[-1].pages:
                found.append(Pointer("page", "", part[0], part.span(), [], True))
            found[-1].pages = _pages(part["pages"])
        elif part["nodes"]:
            keys = [key.strip(" .") for key in part["nodes"].split(",")]
            found += [Pointer("node", key, f"node {key}", part.span(), [], True) for key in keys]
        else:
            type = next(type for type in NAMES if part[type])
            found.append(Pointer(type, part[type], part[0], part.span(), [], is_source))
    return found


def _pages(listed: str) -> list[int]:
    runs = re.findall(r"(\d+)(?:\s*[-–]\s*(\d+))?", listed)
    return [page for first, last in runs for page in range(int(first), max(int(first), int(last or 0)) + 1)]


def resolve(pointer: Pointer, graph: Graph) -> list[Node] | None:
    """The nodes that it names: none if they don't exist, and None if this source can't tell."""
    nodes = list(graph.nodes.values())
    if pointer.type == "page":
        paged = [node for node in nodes if node.pages]
        return [node for node in paged if set(node.pages) & set(pointer.pages)] if paged else None
    if pointer.type == "node":
        return None if graph.built else _by_id(pointer.key, graph)
    alike = [node for node in nodes if node.type == pointer.type]
    if named := [node for node in alike if (node.number or "").lower() == pointer.key.lower()]:
        word = pointer.words[:3].lower()
        return [next((node for node in named if node.title.lower().startswith(word)), named[0])]
    if not any(node.number for node in alike) and pointer.key.isdecimal():
        # The document's title is no section of it.
        counted = [node for node in alike if not (node is nodes[0] and node.blocks[:1] and _is_title(node))]
        if 0 < int(pointer.key) <= len(counted):
            return [counted[int(pointer.key) - 1]]
    if graph.built:
        # Plain text, or a PDF's table without rules, may name a table that wasn't recognised as one.
        pattern = MENTIONS[pointer.type]
        return [n for n in nodes if (m := pattern.match(n.text)) and m["number"] == pointer.key][:1]
    return []


def _is_title(node: Node) -> bool:
    return node.blocks[0].kind == "h1"


def _by_id(key: str, graph: Graph) -> list[Node]:
    """ "Text Node 5" may be `5`, `text_5` or `node-005`."""
    if key in graph.nodes:
        return [graph.nodes[key]]
    ending = re.compile(rf"\D*0*{int(key)}") if key.isdecimal() and len(key) < 10 else None
    found = [node for node in graph.nodes.values() if ending and ending.fullmatch(node.id)]
    found = found if len(found) == 1 else [node for node in found if node.type == "paragraph"]
    return found if len(found) == 1 else []
