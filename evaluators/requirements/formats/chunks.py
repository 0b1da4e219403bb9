"""The regulation as chunks of readable blocks: the extractor's own, or a document split here."""

from itertools import count
from typing import Any

from evaluators.document import Block, Document
from evaluators.errors import InputError, within
from evaluators.files.documents.layout import with_typed_layout
from evaluators.files.documents.limits import MAX_BLOCKS, check_blocks, check_characters
from evaluators.files.documents.markup import text_blocks
from evaluators.files.provisions import block_name
from evaluators.requirements.formats.fields import SPELLINGS, first, key_of, text_of
from evaluators.requirements.model import Chunk, Regulation

CHUNK_TEXT = ("content_text", "text")
_CHUNK_LENGTH = 1500


def is_chunk(data: Any) -> bool:
    keys = {key_of(str(key)) for key in data} if isinstance(data, dict) else set()
    of_a_requirement = keys & {"rule_type", *SPELLINGS["grounded_in"]}
    return "content_text" in keys or (
        "text" in keys and not of_a_requirement and bool(keys & {"chunk_id", "id"})
    )


def read_chunks(entries: list[Any]) -> Regulation:
    chunks: dict[str, Chunk] = {}
    numbers = count(1)
    within(len(entries), MAX_BLOCKS, "chunks", "chunks")
    characters = total = 0
    for index, entry in enumerate(entries):
        where = f"chunks[{index}]"
        if not isinstance(entry, dict):
            raise InputError(f"{where}: should be an object")
        record = {key_of(str(key)): value for key, value in entry.items()}
        if not any(key in record for key in CHUNK_TEXT):
            raise InputError(f"{where}.content_text: is missing")
        name = text_of(first(record, "chunk_id", "id"), f"{where}.chunk_id") or f"chunk-{index + 1}"
        text = text_of(first(record, *CHUNK_TEXT), f"{where}.content_text") or ""
        check_characters(characters := characters + len(text), "chunks")
        blocks = [
            block.model_copy(
                update={"id": f"block-{next(numbers)}", "label": "" if place else str(index + 1)}
            )
            for place, block in enumerate(_blocks(text, str(record.get("chunk_type")).lower(), index))
        ]
        check_blocks(total := total + len(blocks), "chunks")
        label = text_of(first(record, "source_location", "parent_heading"), f"{where}.source_location")
        if name in chunks:
            raise InputError(f"{where}.chunk_id: {name!r} is also the id of an earlier chunk")
        chunks[name] = Chunk(name, label or name, blocks)
    blocks = [block for chunk in chunks.values() for block in chunk.blocks]
    return Regulation(Document(id="chunks", title="The chunks", blocks=blocks), list(chunks.values()), False)


def _blocks(text: str, kind: str, number: int) -> list[Block]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if kind == "heading" and len(lines) == 1:
        return [Block(id="", text=text, kind="h3")]
    if kind != "table":
        return with_typed_layout(text_blocks(text))
    rows = [
        line.strip("|").replace("\t", "|").split("|") if "|" in line or "\t" in line else line.split(": ", 1)
        for line in lines
        if line.strip("|-: ")
    ]
    check_blocks(sum(map(len, rows)), "chunks")
    return [
        Block(id="", text=cell.strip(), kind="td", cell=(number, row))
        for row, cells in enumerate(rows)
        for cell in cells
    ]


def split(document: Document) -> Regulation:
    """A chunk per heading, divided between paragraphs when long. A list stays with the words that lead it."""
    groups: list[tuple[str, list[Block]]] = []
    heading, length = "", 0
    for previous, block in zip([None, *document.blocks], document.blocks, strict=False):
        titled = block.kind.startswith("h")
        if titled:
            heading = block.text
        if previous is None or _opens_chunk(previous, block, length):
            groups.append((heading, []))
            length = 0
        elif titled:
            groups[-1] = (heading, groups[-1][1])
        groups[-1][1].append(block)
        length += len(block.text)
    chunks = [
        Chunk(f"part-{number}", _label(heading, blocks), blocks)
        for number, (heading, blocks) in enumerate(groups, 1)
    ]
    return Regulation(document, chunks, True)


def _opens_chunk(previous: Block, block: Block, length: int) -> bool:
    if (
        block.kind == "footnote"
        or previous.kind.startswith("h")
        or (block.cell and block.cell == previous.cell)
    ):
        return False
    if block.kind.startswith("h"):
        return True
    if previous.text.endswith(":"):
        return False
    numbered_paragraph = bool(block.marker.strip("•")) and block.depth <= 1 and previous.text.endswith(".")
    return numbered_paragraph or length > _CHUNK_LENGTH * (1 if block.depth <= 1 else 3)


def _label(heading: str, blocks: list[Block]) -> str:
    opening = next((block for block in blocks if not block.kind.startswith("h")), blocks[0])
    if opening.place:
        return block_name(opening)
    parts = [
        " ".join(heading.split())[:80],
        opening.marker.strip("•."),
        f"page {opening.page}" if opening.page else "",
    ]
    return ", ".join(part for part in parts if part) or f"Block {opening.id.removeprefix('block-')}"
