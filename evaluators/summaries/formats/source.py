"""Reads a summary's source and its graph. One that many summaries share is read once."""

from dataclasses import dataclass
from heapq import nlargest
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from pydantic_core import to_json

from evaluators.document import Block, Document
from evaluators.errors import InputError, validated
from evaluators.files import DOCUMENT_SUFFIXES
from evaluators.files.companions import sha256
from evaluators.files.documents.formats import read_text, suffix_of
from evaluators.files.origin import ORIGIN
from evaluators.files.provisions import with_provisions
from evaluators.summaries.formats.graphs import anchor, read_graph
from evaluators.summaries.formats.outline import build_graph
from evaluators.summaries.model import Graph

_KEPT = 8


@dataclass(frozen=True)
class ReadSource:
    """A source as it was read. Summaries share it, so nothing in it may be changed."""

    graph: Graph
    documents: list[Document]
    passages: list[Block]
    sample: str
    """Its longest blocks, to tell the language by."""
    text_hash: str
    """Empty unless the input has a document and gives a text for it."""


def names_a_file(source: object) -> bool:
    name = source.strip().lower() if isinstance(source, str) else ""
    return len(name) < 260 and "\n" not in name and name.endswith(tuple(DOCUMENT_SUFFIXES))


@cached(LRUCache(_KEPT), key=lambda *given: sha256(to_json(given, serialize_unknown=True)), lock=Lock())
def read_source(stored: dict[str, Any] | None, text: str, given_graph: Any) -> ReadSource:
    """`stored` is the document of a file beside the summary, which prevails over `text`."""
    beside = None if stored is None else validated(Document, stored, f"{ORIGIN}.document")
    graph = None if given_graph in (None, {}) else read_graph(given_graph)
    graph = graph if graph and graph.nodes else None
    document = beside or _document(text, graph)
    if graph is None and document is None:
        raise InputError(
            "source: is missing. Give the document's text, its graph, or its file beside this one"
        )
    graph = graph or build_graph(document.blocks if document else [])
    documents, passages = _laid_out(document, graph)
    if not any(block.text for block in passages) and not (document and document.unread_pages):
        raise InputError("graph.nodes: none has any content, and there is no source")
    sample = " ".join(nlargest(5, (block.text for block in passages), key=len))
    return ReadSource(graph, documents, passages, sample, sha256(text) if document and text else "")


def _document(source: str, graph: Graph | None) -> Document | None:
    if not source.strip() or (graph and names_a_file(source)):
        return None
    if names_a_file(source):
        raise InputError(f"source: names the file {source.strip()}, which didn't come with it")
    suffix = suffix_of(source)
    try:
        # A form feed starts a page, also in Markdown.
        pages = source.split("\f") if suffix == "md" else [source]
        read = {n: read_text(page, suffix) for n, page in enumerate(pages, 1) if page.strip()}
    except InputError as error:
        raise InputError(f"source: {error}") from None
    blocks = [(page, block) for page, document in read.items() for block in document.blocks]
    for number, (page, block) in enumerate(blocks if len(pages) > 1 else [], 1):
        block.id, block.page = f"block-{number}", page
        block.cell = block.cell and (page * 10_000 + block.cell[0], block.cell[1])
        block.place, block.role, block.label = (), None, ""  # The numbering runs on over the pages.
    whole = [block for _, block in blocks]
    return Document(
        id="source", title="The source", blocks=with_provisions(whole) if len(pages) > 1 else whole
    )


def _laid_out(document: Document | None, graph: Graph) -> tuple[list[Document], list[Block]]:
    """Return the documents to show, and the blocks that count as the source."""
    source = document.blocks if document else []
    if not graph.built:
        anchor(graph, source)
    in_source = {block.id for block in source}
    apart = [(node, b) for node in graph.nodes.values() for b in node.blocks if b.id not in in_source]
    documents = [document] if document else []
    if apart:
        documents.append(Document(id="graph", title="Nodes of the graph", blocks=[b for _, b in apart]))
    numbered = document if any(block.place and block.label for block in source) else None
    for block in (block for shown in documents if shown is not numbered for block in shown.blocks):
        block.label = "" if block.cell else block.label if block.page is None else f"p. {block.page}"
    # Beside a source, a node that words things otherwise proves nothing. But plain text lacks these two.
    return documents, [*source, *(b for node, b in apart if not source or node.type in ("table", "image"))]
