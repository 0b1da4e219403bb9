"""Reads an object or a table's row as a Summary. No other module knows the spellings of its fields."""

from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, Field

from evaluators.errors import InputError, validated
from evaluators.files import column_key, parse_json
from evaluators.files.companions import sha256
from evaluators.files.encoded import decoded, unescaped
from evaluators.files.labels import LABEL_KEYS
from evaluators.files.origin import ORIGIN, Origin, origin_of
from evaluators.files.surrogates import well_formed
from evaluators.languages import detect_language, language_code
from evaluators.report import digest
from evaluators.summaries.formats.source import ReadSource, read_source
from evaluators.summaries.model import Grounding, Summary

MAX_CHARACTERS = 100_000
SPELLINGS: dict[str, tuple[str, ...]] = {
    "id": ("id", "document_id", "summary_id"),
    "summary": ("summary", "summary_text", "generated_summary", "micro_summary", "résumé", "samenvatting"),
    "source": ("source", "original_text", "source_text", "source_file", "document", "bron"),
    "language": ("language", "lang", "langue", "taal"),
    "task": ("task",),
    "reference": ("reference", "reference_summary"),
    "graph": ("graph", "graph_data"),
    "grounding": ("grounding",),
    "metadata": ("metadata",),
}
_OF_AN_ANSWER = {
    "summary": ("response", "answer", "actual_output"),
    "source": ("retrieved_contexts", "contexts", "retrieval_context"),
}


class _Grounding(BaseModel, coerce_numbers_to_str=True, allow_inf_nan=False):
    statement: str | None = None
    index: int | None = Field(None, validation_alias="statementIndex")
    nodes: list[str] | None = Field(None, validation_alias="sourceNodes")
    pages: list[int] | None = Field(None, validation_alias=AliasChoices("pages", "pageNumbers"))
    confidence: float | None = None


class _Metadata(BaseModel):
    edges: Annotated[int, Field(lt=10**15)] | list[Any] | None = Field(
        None, validation_alias="edgesTraversed"
    )


class SummaryOrigin(Origin, total=False):
    """Its `format` is the file's suffix if the summary is a file of its own."""

    name: str
    """The subject of a summary without an id."""
    source_sha256: str
    content: str
    """A Word or PDF summary's file, in base64."""


class _Input(BaseModel, coerce_numbers_to_str=True):
    id: str = ""
    summary: str
    source: str = ""
    language: str = ""
    task: str = ""
    reference: str = ""
    graph: Any = None
    grounding: list[_Grounding] = []
    metadata: _Metadata = _Metadata()


def spellings_for(data: dict[str, Any]) -> dict[str, tuple[str, ...]]:
    """Return each field's keys. A record without a summary is read as an answer that the user calls one."""
    if has_summary(data):
        return SPELLINGS
    return {name: keys + _OF_AN_ANSWER.get(name, ()) for name, keys in SPELLINGS.items()}


def has_summary(data: dict[str, Any]) -> bool:
    return any(column_key(str(key)) in SPELLINGS["summary"] for key in data)


def fields_of(data: dict[str, Any]) -> dict[str, Any]:
    """Return the fields by our names. An empty cell is no field, but an empty summary is a summary."""
    given = {column_key(str(key)): value for key, value in data.items() if value is not None}
    found: dict[str, Any] = {}
    for name, spellings in spellings_for(data).items():
        values = [given[key] for key in spellings if key in given and (given[key] != "" or name == "summary")]
        found |= {name: values[0]} if values else {}
    return found


def recognises(data: Any) -> bool:
    if isinstance(data, dict) and data.get("summary", "") is None:  # A model that gave no answer.
        data = data | {"summary": ""}
    fields = fields_of(data) if isinstance(data, dict) and has_summary(data) else {}
    if "summary" not in fields or {"requirements", "legalTeachings", "verdict"} & data.keys():
        return False
    return ORIGIN in data or bool({"source", "graph"} & fields.keys()) or _only_a_summary(data, fields)


def _only_a_summary(data: dict[str, Any], fields: dict[str, Any]) -> bool:
    """Tell a summary from other output that has a `summary` among fields of its own."""
    known = {key for spellings in SPELLINGS.values() for key in spellings} | set(LABEL_KEYS)
    return isinstance(fields["summary"], str | dict) and all(column_key(str(key)) in known for key in data)


def read(data: Any) -> Summary:
    if not isinstance(data, dict):
        raise InputError("should be an object with a summary and its source")
    data = well_formed(data)
    given = validated(_Input, _unpacked(fields_of(data)))
    origin = origin_of(data, SummaryOrigin)
    for name, text in (("summary", given.summary), ("reference", given.reference), ("task", given.task)):
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"{name}: is longer than the limit of {MAX_CHARACTERS:,} characters")
    id = given.id.strip() or origin.get("name") or f"summary-{sha256(given.summary)[:8]}"
    source = read_source(origin.get("document"), given.source, given.graph)
    source_hash, source_name = _identity(origin, source)
    language, source_language = _languages(given, source.sample)
    documents = [shown.model_copy(update={"language": source_language}) for shown in source.documents]
    return Summary(
        id=id,
        text=given.summary,
        language=language,
        source_language=source_language,
        task=given.task.strip(),
        reference=given.reference.strip(),
        graph=source.graph,
        documents=documents,
        passages=source.passages,
        source_hash=source_hash,
        source_name=source_name,
        grounding=[
            Grounding(g.statement, g.index, g.nodes or [], g.pages or [], g.confidence)
            for g in given.grounding
        ],
        traversed=given.metadata.edges,
    )


def _unpacked(fields: dict[str, Any]) -> dict[str, Any]:
    """Parse the cells that hold JSON, and flatten a `summary` that is an object."""
    if not isinstance(metadata := decoded(fields.pop("metadata", {})), dict):
        metadata = {}  # It is the pipeline's own, and only comes back on the report.
    for name in ("summary", "reference", "task"):
        if isinstance(fields.get(name), str):
            fields[name] = unescaped(fields[name])
    if "source" in fields:
        fields["source"] = _source_text(fields["source"])
    for name in ("graph", "grounding"):
        if isinstance(fields.get(name), str):
            try:
                fields[name] = well_formed(parse_json(fields[name]))
            except InputError as error:
                raise InputError(f"{name}: {error}") from None
    if isinstance(inner := fields.get("summary"), dict):
        text = next((inner[key] for key in ("text", "summary", "content") if key in inner), None)
        if not isinstance(text, str):
            raise InputError("summary.text: is missing")
        fields = fields_of(inner) | fields | {"summary": text}
        metadata = metadata | (own if isinstance(own := inner.get("metadata"), dict) else {})
    return fields | {"metadata": metadata}


def _source_text(source: Any) -> Any:
    """Join a list of passages, which may be written in a cell, into one text."""
    passages = decoded(source)
    if isinstance(passages, list) and all(isinstance(passage, str) for passage in passages):
        return "\n\n".join(passages)
    return unescaped(source) if isinstance(source, str) else source


def _identity(origin: SummaryOrigin, source: ReadSource) -> tuple[str, str]:
    """Return the hash of the source, and words for what was hashed."""
    if "document" in origin and origin.get("source_sha256"):
        return origin["source_sha256"], f"the file {origin['document']['id']}"
    if source.text_hash:
        return source.text_hash, "the source's text"
    return digest([node.text for node in source.graph.nodes.values()]), "the text of the graph's nodes"


def _languages(given: _Input, source: str) -> tuple[str, str]:
    """The summary's and the source's. One that is named may be either's, so a long text overrules it."""
    named = language_code(given.language)
    theirs = detect_language(source, named or detect_language(given.summary))
    return detect_language(given.summary, named or theirs), theirs
