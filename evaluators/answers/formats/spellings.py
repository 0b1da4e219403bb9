"""Where our records and those of Ragas, DeepEval and Langfuse keep a question, an answer and contexts."""

from typing import Any

from evaluators.files import column_key
from evaluators.files.encoded import decoded, finite
from evaluators.files.labels import LABEL_KEYS
from evaluators.files.origin import ORIGIN

Json = dict[str, Any]

SPELLINGS = {
    "id": ("id", "answer_id"),
    "question": ("question", "user_input", "query", "input"),
    "answer": ("answer", "response", "actual_output", "output"),
    "contexts": ("contexts", "retrieved_contexts", "retrieval_context", "context"),
}
_WRAPPERS = ("samples", "test_cases", "data")
_OF_A_TRACE = {"observations", "session_id", "project_id", "html_path", "bookmarked"}
_OF_ANY_RECORD = {*SPELLINGS["id"], *LABEL_KEYS, ORIGIN}


def keys_of(data: Json) -> dict[str, str]:
    """Map each column key to the key as it was typed."""
    return {column_key(str(key)): key for key in data}


def owner_of(data: Json) -> Json:
    """Return the object with the fields. Langfuse puts it under `trace`, beside its observations."""
    inner = data.get("trace")
    return inner if isinstance(inner, dict) and not key_of(data, "answer") and "output" in inner else data


def key_of(owner: Json, field: str) -> str | None:
    """Return the key that a field is read from: the first that is filled, or else the first there."""
    keys = keys_of(owner)
    present = [keys[spelling] for spelling in SPELLINGS[field] if spelling in keys]
    if field == "contexts" and len(present) > 1:
        # Beside what was retrieved, DeepEval's `context` is what should have been.
        present = [key for key in present if column_key(key) != "context"]
    return next((key for key in [*(key for key in present if not is_blank(owner[key])), *present]), None)


def value_of(owner: Json, field: str) -> Any:
    key = key_of(owner, field)
    return owner[key] if key else None


def is_blank(value: Any) -> bool:
    return value in (None, "") or (isinstance(value, float) and finite(value) is None)


def is_trace(data: Json) -> bool:
    """Tell a trace of Langfuse's, whose `id` is new in each run."""
    keys = keys_of(owner_of(data))
    return "output" in keys and (owner_of(data) is not data or bool(_OF_A_TRACE & keys.keys()))


def is_record(data: Any) -> bool:
    if not isinstance(data, dict) or not (key := key_of(owner := owner_of(data), "answer")):
        return False
    if key_of(owner, "contexts") or is_trace(data):
        return True
    if column_key(key) == "output":  # Any model has an input and an output.
        return False
    bare = isinstance(owner[key], str) and keys_of(owner).keys() - {column_key(key)} <= _OF_ANY_RECORD
    return bare or bool(key_of(owner, "question"))


def lacks_only_answer(data: Any) -> bool:
    return isinstance(data, dict) and bool(key_of(data, "question") or key_of(data, "contexts"))


def wrapped(data: Any) -> tuple[str, list[Any]] | None:
    """Return the key under which a tool's file lists its records, and the records."""
    keys = keys_of(data) if isinstance(data, dict) and not is_record(data) else {}
    for key in (keys[name] for name in _WRAPPERS if name in keys):
        if isinstance(data[key], list) and any(map(is_record, data[key])):
            return key, data[key]
    return None


def listed(value: Any) -> list[Any]:
    """Return the objects in a list, which may be written in a cell."""
    value = decoded(value)
    return [part for part in value if isinstance(part, dict)] if isinstance(value, list) else []
