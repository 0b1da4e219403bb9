"""Reads a state object or a bare list as an Extraction."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from typing_extensions import TypedDict

from evaluators.document import Document
from evaluators.errors import InputError, validated
from evaluators.files import File, read_document
from evaluators.files.origin import ORIGIN, Origin, origin_of
from evaluators.files.surrogates import well_formed
from evaluators.requirements.formats.chunks import read_chunks, split
from evaluators.requirements.formats.fields import (
    SPELLINGS,
    first,
    key_of,
    object_of,
    read_requirement,
    text_of,
    whole_number,
)
from evaluators.requirements.formats.first_release import as_once_mapped, with_earlier_attributes
from evaluators.requirements.model import Extraction, Gate, Regulation, Requirement

MAX_REQUIREMENTS = 100_000

_GATES: dict[str, Gate] = {
    "accept": "accept",
    "review": "review",
    "human_review": "review",
    "reject": "reject",
}
_PROBLEMS_SHOWN = 3
_TELLING = {"rule_description", "rule_type", "grounded_in", "requirement_id"}


class RegisterFile(TypedDict):
    """The file that a register came in, so that it can be given back as it was."""

    content: str
    """In Base64."""
    sheet: str | None
    line: int
    """The header's."""
    typed: list[str]
    """The header's cells, empty ones too."""


class ExtractionOrigin(Origin, total=False):
    """Its `format` is `state` for a JSON object. The chunks and the schema map came from other files."""

    lines: list[int]
    """The line of each requirement."""
    refused: list[dict[str, Any]]
    """The `line`, `fault` and `row` of each requirement that was refused."""
    schema_map: dict[str, Any]
    chunks: list[Any]
    headers: list[str]
    """The user's own header for each of `columns`, if any differs."""
    register: RegisterFile


def recognises(data: Any) -> bool:
    if isinstance(data, list):
        return not data or is_requirement(data[0])
    if not isinstance(data, dict) or "requirements" not in data or is_requirement(data):
        return False
    # A norm has `requirements` too, but as the object that holds its tree.
    return not isinstance(data["requirements"], dict) or "extraction_metadata" in data


def is_requirement(data: Any) -> bool:
    keys = {key_of(str(key)) for key in data} if isinstance(data, dict) else set()
    return bool(keys & _TELLING) or {"id", "text", "quote"} <= keys


def is_header_of_requirements(header: Iterable[str]) -> bool:
    keys = set(map(key_of, header))
    described = bool(keys & {"description", "requirement"} and keys & {"quote", "confidence", "type"})
    return described or {"text", "quote"} <= keys or is_requirement(dict.fromkeys(keys))


def read(data: Any) -> Extraction:
    data = well_formed(data)
    state = {"requirements": data} if isinstance(data, list) else object_of(data, "the input")
    origin = origin_of(state, ExtractionOrigin)
    metadata = object_of(state.get("extraction_metadata"), "extraction_metadata")
    stated = first(state, "extraction_iteration")
    iteration = whole_number(
        metadata.get("extraction_iteration") if stated is None else stated, "extraction_iteration", 1
    )
    requirements = _requirements(state, origin.get("lines", []), iteration or 1)
    if own := dict(zip(origin.get("columns", ()), origin.get("headers", ()), strict=False)):
        headers = own if is_header_of_requirements(own.values()) else as_once_mapped(own)
        requirements = with_earlier_attributes(requirements, state["requirements"], headers)
    columns = set(map(key_of, origin.get("columns", ())))
    source = _source(state, origin, requirements)
    versions = object_of(state.get("prompt_versions"), "prompt_versions")
    version = first(versions, "atomizer", "requirement_atomizer") or metadata.get("prompt_version")
    names = ("document_id", "doc_id", "documentId")
    subject = first(state, *names) or first(metadata, *names) or origin.get("file") or state.get("file_path")
    return Extraction(
        subject=text_of(subject, "document_id") or "requirements",
        requirements=requirements,
        source=source,
        chunks_processed=whole_number(
            metadata.get("total_chunks_processed"), "extraction_metadata.total_chunks_processed", 0
        ),
        skipped_chunks=[
            str(first(entry, "chunk_id", "id") if isinstance(entry, dict) else entry)
            for entry in _list(metadata.get("skipped_chunks"), "extraction_metadata.skipped_chunks")
        ],
        entities=_entities(state.get("schema_map") or origin.get("schema_map")),
        iteration=iteration or max((requirement.iteration for requirement in requirements), default=1),
        prompt_version=text_of(version, "prompt_versions"),
        model=text_of(metadata.get("model_used"), "extraction_metadata.model_used"),
        gate=_gate(state.get("gate_decision")),
        is_register="register" in origin or (not metadata and _only_cite(requirements)),
        is_table=bool(columns),
        has_types=not columns or not columns.isdisjoint(SPELLINGS["rule_type"]),
    )


def _only_cite(requirements: list[Requirement]) -> bool:
    """Tell rows that give their provisions, and have nothing that an extractor would add."""
    extracted = any(r.quote or r.chunk_id or r.confidence is not None for r in requirements)
    return not extracted and any(r.location for r in requirements)


def _list(value: Any, where: str) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise InputError(f"{where}: should be a list")
    return value or []


def _requirements(state: dict[str, Any], lines: list[int], iteration: int) -> list[Requirement]:
    if "requirements" not in state:
        raise InputError("requirements: is missing")
    entries = _list(state["requirements"], "requirements")
    if len(entries) > MAX_REQUIREMENTS:
        raise InputError(f"requirements: there are {len(entries):,}; the limit is {MAX_REQUIREMENTS:,}")
    by_line = len(lines) == len(entries)
    requirements, problems = [], []
    for index, entry in enumerate(entries):
        where = f"line {lines[index]}, " if by_line else f"requirements[{index}]."
        try:
            requirements.append(read_requirement(entry, where, index + 1, iteration))
        except InputError as error:
            problems.append(str(error))
    if len(problems) > _PROBLEMS_SHOWN:
        problems[_PROBLEMS_SHOWN:] = [f"and {len(problems) - _PROBLEMS_SHOWN} more"]
    if problems:
        raise InputError("; ".join(problems))
    return _with_unique_ids(requirements)


def _with_unique_ids(requirements: list[Requirement]) -> list[Requirement]:
    given = {requirement.id for requirement in requirements}
    seen: Counter[str] = Counter()
    unique = []
    for requirement in requirements:
        name = requirement.id
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in given:
            seen[name] += 1
        unique.append(requirement if seen[name] == 1 else replace(requirement, id=f"{name} ({seen[name]})"))
    return unique


def _source(
    state: dict[str, Any], origin: ExtractionOrigin, requirements: list[Requirement]
) -> Regulation | None:
    """Return the extractor's own chunks if the requirements cite them, or else the whole document."""
    chunks = _list(origin.get("chunks") or state.get("chunks"), "chunks")
    given = read_chunks(chunks) if chunks else None
    cited = {requirement.chunk_id for requirement in requirements}
    if given and any(chunk.id in cited for chunk in given.chunks):
        return given
    if origin.get("document"):
        return split(validated(Document, origin["document"], f"{ORIGIN}.document"))
    if isinstance(text := state.get("source_text"), str) and text.strip():
        try:
            return split(read_document(File.holding("source.md", text.encode("utf-8-sig"))))
        except InputError as error:
            raise InputError(f"source_text: {error}") from None
    return given


def _entities(schema_map: Any) -> list[str]:
    entities = _list(object_of(schema_map, "schema_map").get("entities"), "schema_map.entities")
    names = (first(e, "name", "discovered_label") if isinstance(e, dict) else e for e in entities)
    return list(dict.fromkeys(str(name) for name in names if name))


def _gate(gate: Any) -> Gate | None:
    decision = text_of(gate.get("decision") if isinstance(gate, dict) else gate, "gate_decision")
    if decision is not None and key_of(decision) not in _GATES:
        raise InputError(f"gate_decision: should be accept, review or reject, not {decision!r}")
    return _GATES[key_of(decision)] if decision else None
