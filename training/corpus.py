"""Reads the public documents that the training statements point to. They are not in this repository."""

import json
import os
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from evaluators.document import Block
from evaluators.files import File
from evaluators.files.documents.formats import read_document, read_text

CONTRACTS = "labelled/contractnli-dev-whole.json"


def folder() -> Path:
    if "SECONDREAD_CORPUS" not in os.environ:
        raise SystemExit("Set SECONDREAD_CORPUS to the folder with the public documents.")
    return Path(os.environ["SECONDREAD_CORPUS"])


@cache
def contracts() -> dict[str, Any]:
    """Return ContractNLI's development set."""
    found: dict[str, Any] = json.loads((folder() / CONTRACTS).read_text("utf-8"))
    return found


@cache
def blocks_of(name: str) -> list[Block]:
    """Read a document. After `#`, the name gives the id of one among the several in a file."""
    path, _, key = name.partition("#")
    if path == CONTRACTS:
        return read_text(next(d["text"] for d in contracts()["documents"] if str(d["id"]) == key)).blocks
    content = (folder() / path).read_bytes()
    if key:
        rows = map(json.loads, content.splitlines())
        return read_text(next(row["source"] for row in rows if row["id"] == key)).blocks
    if path.endswith(".json"):
        decision = json.loads(content)
        paragraphs = (block["plainText"] for block in decision.get("blocks", ()))
        return read_text(decision.get("full_html") or "\n\n".join(paragraphs)).blocks
    return read_document(File.holding(Path(path).name, content)).blocks


def fingerprint(block: Block) -> str:
    """Name a block by its letters, so that the name outlasts a change in how files are read."""
    return sha256("".join(filter(str.isalnum, block.text)).encode()).hexdigest()[:8]
