"""Finds a record's contexts, in each shape that tools write them."""

from dataclasses import dataclass
from typing import Any

from evaluators.answers.formats.spellings import Json, is_blank, key_of, keys_of, listed, owner_of
from evaluators.answers.model import MAX_CONTEXTS
from evaluators.errors import InputError, within
from evaluators.files import column_key
from evaluators.files.encoded import decoded, unescaped

_TEXT = ("text", "page_content", "content", "chunk", "context", "passage")
_ID = ("id", "chunk_id", "node_id", "doc_id", "document_id")
_TITLE = ("title", "name", "file_name", "source")
_LISTS = ("documents", "docs", "nodes", "results", "chunks", "contexts", "context", "output")


@dataclass(frozen=True)
class Context:
    text: str
    """Empty if it has none."""
    id: str = ""
    title: str = ""


def contexts_of(data: Json) -> list[Context]:
    owner = owner_of(data)
    keys, key = keys_of(owner), key_of(owner, "contexts")
    if key and not is_blank(owner[key]):
        joined = column_key(key) == "retrieval_context" or "actual_output" in keys
        entries = _entries(owner[key], joined, key)
    else:
        entries = [entry for output in _retrieved(data) for entry in _entries(output, False)]
    within(len(entries), MAX_CONTEXTS, "contexts", key or "")
    ids = decoded(owner[keys["retrieved_context_ids"]]) if "retrieved_context_ids" in keys else None
    if not isinstance(ids, list) or len(ids) != len(entries):
        ids = [None] * len(entries)
    return [_context(entry, _name(id)) for entry, id in zip(entries, ids, strict=True)]


def _entries(value: Any, joined: bool, field: str = "") -> list[Any]:
    inner = decoded(value)
    if isinstance(value, str) and not _holds_contexts(inner):
        if field and value.lstrip()[:2] in ("['", '["', "[{"):
            raise InputError(f"{field}: starts like a list, but is none. It may have been cut off")
        return list(value.split("|")) if joined else [value]
    if isinstance(inner, dict):
        keys = keys_of(inner)
        lists = [inner[keys[name]] for name in _LISTS if name in keys and isinstance(inner[keys[name]], list)]
        return lists[0] if lists else [inner]
    if field and not isinstance(inner, list):
        raise InputError(f"{field}: should be a list of texts, or of objects with `text`")
    return inner if isinstance(inner, list) else []


def _holds_contexts(value: Any) -> bool:
    """Tell an encoded list from a text such as `[1]`."""
    if isinstance(value, list):
        return not value or any(isinstance(entry, str | dict | list) for entry in value)
    return isinstance(value, dict)


def _retrieved(data: Json) -> list[Any]:
    """Return what each retriever of a trace gave, in the order in which they ran."""
    steps = [
        step
        for step in listed(data.get("observations") or owner_of(data).get("observations"))
        if str(step.get("type")).upper() == "RETRIEVER"
    ]
    steps += listed(data["trace"].get("retrieverSpans")) if isinstance(data.get("trace"), dict) else []
    steps.sort(key=lambda step: str(step.get("startTime") or step.get("start_time") or ""))
    return [step.get("retrievalContext") or step.get("output") for step in steps]


def _context(entry: Any, id: str) -> Context:
    if isinstance(entry, list) and entry:  # A document with its score.
        entry = entry[0]
    if not isinstance(entry, dict):
        return Context(unescaped(entry) if isinstance(entry, str) else "", id)
    fields: Json = {}
    inner: Json = next((entry[key] for key in ("node", "kwargs") if isinstance(entry.get(key), dict)), {})
    for part in (inner.get("metadata"), entry.get("metadata"), entry, inner):
        if isinstance(part, dict):
            fields |= {column_key(str(key)): value for key, value in part.items() if not is_blank(value)}
    text = next((fields[key] for key in _TEXT if isinstance(fields.get(key), str)), "")
    own, title = (next(filter(None, (_name(fields.get(key)) for key in keys)), "") for keys in (_ID, _TITLE))
    return Context(unescaped(text), own or id, title)


def _name(value: Any) -> str:
    return str(value).strip() if isinstance(value, str | int) else ""
