"""Reads contexts and authorities as sources. One that comes again is not read again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from typing_extensions import TypedDict

from evaluators.answers.formats.contexts import Context
from evaluators.answers.model import MAX_AUTHORITIES, GivenSource
from evaluators.document import Document
from evaluators.errors import InputError, validated, within
from evaluators.files import File
from evaluators.files.companions import sha256
from evaluators.files.documents.formats import read_text
from evaluators.files.documents.limits import check_blocks
from evaluators.files.documents.stored import KEPT_BLOCKS, stored_document
from evaluators.files.origin import ORIGIN
from evaluators.files.provisions import with_provisions
from evaluators.files.surrogates import well_formed
from evaluators.report import digest
from evaluators.text.words import shortened

_TITLE = 70


class Authority(TypedDict, total=False):
    """An authority's file as an input keeps it: with its `document`, or else with its `problem`."""

    name: str
    sha256: str
    document: Any
    problem: str


def stored_authorities(files: Sequence[File]) -> list[Authority]:
    """Read each file once. A copy of an earlier one adds nothing, and is left out."""
    within(len(files), MAX_AUTHORITIES, "authorities")
    found: dict[str, Authority] = {}
    for file in files:
        try:
            hash = sha256(file.content)
            authority = _parsed(hash, file)
        except InputError as error:
            hash = sha256(ascii(file.name))
            authority = Authority(name=file.basename, sha256=hash, problem=str(error))
        if hash not in found or ("problem" in found[hash] and "document" in authority):
            found[hash] = authority
    return list(found.values())


def given_sources(contexts: Sequence[Context], authorities: Sequence[Authority]) -> list[GivenSource]:
    seen: Counter[str] = Counter()
    sources = []
    for number, context in enumerate(contexts, 1):
        sources.append(_context_source(context, number, seen[context.text]))
        seen[context.text] += 1
    unique = {authority.get("sha256") or digest(authority): authority for authority in authorities}
    return sources + [_authority_source(_Stored(hash, authority)) for hash, authority in unique.items()]


def _parsed(hash: str, file: File) -> Authority:
    try:
        return Authority(name=file.basename, sha256=hash, document=stored_document(file))
    except InputError as error:
        return Authority(name=file.basename, sha256=hash, problem=str(error))


@dataclass(frozen=True)
class _Stored:
    """Found by its hash and compared in full, since anyone can write a hash into an input."""

    sha256: str
    authority: Authority

    def __hash__(self) -> int:
        return hash(self.sha256)


def _size(source: GivenSource) -> int:
    # A context may be one block of any length.
    return 1 + sum(1 + len(b.text) // 2_000 for b in (source.document.blocks if source.document else ()))


@cached(LRUCache(KEPT_BLOCKS, _size), lock=Lock())
def _authority_source(stored: _Stored) -> GivenSource:
    authority = well_formed(stored.authority)
    name = authority.get("name", "")
    if "document" not in authority:
        return GivenSource(stored.sha256, None, name, problem=authority.get("problem") or "holds no text")
    document = validated(Document, authority["document"], f"{ORIGIN}.sources.document")
    check_blocks(len(document.blocks), f"{ORIGIN}.sources.document")
    document.blocks = with_provisions(document.blocks)
    # Many judgments have the same heading, so the file's name tells them apart.
    own = document.title not in ("", name)
    document.title = f"{shortened(document.title, _TITLE)} ({name})" if own else name
    # The same file gives other blocks after a change to a reader, or to the input that keeps them.
    content = document.model_dump_json(include={"blocks"})
    return GivenSource(stored.sha256, _with_ids(document, stored.sha256 + content), name)


def _context_source(context: Context, number: int, earlier: int) -> GivenSource:
    """`earlier` counts the same text before it. A repeat has a hash of its own, as its blocks have ids."""
    read = _read_context(context.text, earlier)
    named = context.title or (context.id if context.id != str(number) else "") or context.text[:1_000]
    title = f"[{number}] {shortened(named, _TITLE)}"
    document = read.document and read.document.model_copy(update={"title": title})
    return GivenSource(read.sha256, document, context.id, context.title, read.problem, is_context=True)


@cached(LRUCache(KEPT_BLOCKS, _size), lock=Lock())
def _read_context(text: str, earlier: int) -> GivenSource:
    hash = sha256(f"{sha256(text)} {earlier}" if earlier else text)
    if not text.strip():
        return GivenSource(hash, None, problem="holds no text")
    try:
        return GivenSource(hash, _with_ids(read_text(text), hash))
    except InputError as error:
        return GivenSource(hash, None, problem=str(error))


def _with_ids(document: Document, identity: str) -> Document:
    prefix = sha256(identity)[:12]
    document.id = f"source-{prefix}"
    for number, block in enumerate(document.blocks, 1):
        block.id = f"{prefix}-{number}"
    return document
