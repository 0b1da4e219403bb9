"""Runs the evaluator as a step of an extraction pipeline."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import to_jsonable_python

from evaluators.files.origin import ORIGIN
from evaluators.judges import Judge

_READ = (
    *("requirements", "chunks", "source_text", "schema_map", "extraction_metadata", "extraction_iteration"),
    *("prompt_versions", "gate_decision", "document_id", "doc_id", "documentId", "file_path", ORIGIN),
)


def plain_state(state: Any) -> Any:
    """Return the parts of a state that are evaluated, as JSON. Its other parts may be any object."""
    if not isinstance(state, list):
        fields = fields_of(state)
        state = {key: fields[key] for key in _READ if key in fields}
    return to_jsonable_python(state, by_alias=False, fallback=fields_of)


def eval_quality(
    state: Any, *, judge: Judge | str | None = None, settings: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """Return the state's fields with the routing report under `eval_report`. Nothing is stored.

    `settings` has the shape of the configuration file.
    """
    from evaluators.registry import evaluate  # It imports this module in turn.

    report = evaluate(plain_state(state), kind="requirements", judge=judge, settings=settings)
    return {**fields_of(state), "eval_report": report.native}


def fields_of(state: Any) -> dict[str, Any]:
    if isinstance(state, list):
        return {"requirements": state}
    if isinstance(state, Mapping):
        return dict(state)
    return {**getattr(state, "__dict__", {}), **(getattr(state, "model_extra", None) or {})}
